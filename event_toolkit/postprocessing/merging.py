"""Which mentions in a document are of one real event."""

from dataclasses import replace

from event_toolkit.documents import Document
from event_toolkit.postprocessing.names import comparable


def merge_mentions(document: Document) -> Document:
    """The document with an `event_id` on each event, counted from 1. Mentions of one real event share theirs."""
    ids: dict[object, int] = {}
    events = []
    for event in document.events:
        key = (event.type, event.status, frozenset((each.role, comparable(each.text)) for each in event.arguments))
        events.append(replace(event, event_id=ids.setdefault(key if event.arguments else object(), len(ids) + 1)))
    return replace(document, events=events)
