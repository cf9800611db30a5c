"""A corpus cut down to some of its event types."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from event_toolkit.documents import Document
from event_toolkit.errors import InputError


def with_only_types(documents: Iterable[Document], types: Sequence[str], name: str) -> Iterator[Document]:
    """The documents of the corpus `name`, as if they had been labelled for only these types."""
    seen: set[str] = set()
    for document in documents:
        seen.update(event.type for event in document.events)
        yield replace(
            document, events=[each for each in document.events if each.type in types], labelled_types=(*types,)
        )
    # A listed type may have no event, but not while other events are left out: that looks like a misspelling.
    if (absent := set(types) - seen) and seen.difference(types):
        raise InputError(f"{name} has no {min(absent)} event. Its types: {', '.join(sorted(seen))}.")
