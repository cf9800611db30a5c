"""Work on whole documents after any model has run. Each step is a function from Document to Document, without torch."""

from collections.abc import Collection
from dataclasses import replace

from event_toolkit.documents import STATUSES, Document
from event_toolkit.errors import InputError


def postprocess(document: Document, merge: bool = False, statuses: Collection[str] = ()) -> Document:
    """Give times their values; keep only the events with these `statuses`, if any are named; and merge if asked."""
    from event_toolkit.postprocessing.merging import merge_mentions  # here, so that commands without text start fast
    from event_toolkit.postprocessing.times import resolve_times

    document = resolve_times(keep_statuses(document, statuses) if statuses else document)
    return merge_mentions(document) if merge else document


def keep_statuses(document: Document, statuses: Collection[str]) -> Document:
    """The document with only the events that have one of these statuses."""
    statuses = [statuses] if isinstance(statuses, str) else statuses
    if unknown := [status for status in statuses if status not in STATUSES]:
        raise InputError(f"{unknown[0]!r} is not a status. Choose from: {', '.join(STATUSES)}.")
    if any(event.status is None for event in document.events):
        raise InputError("These events have no status to choose by. Use a model that was trained on statuses.")
    return replace(document, events=[event for event in document.events if event.status in statuses])
