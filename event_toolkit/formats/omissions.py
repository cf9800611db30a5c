"""Counts of the parts of documents that a format has no place for."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from event_toolkit.documents import Argument, Document, Span


def spans_of(document: Document) -> list[Span]:
    return [span for event in document.events for span in (event.trigger, *event.arguments)]


def _arguments(document: Document) -> list[Argument]:
    return [argument for event in document.events for argument in event.arguments]


def _other_keys_of_events(document: Document) -> int:
    return sum(len(event.extra) for event in document.events) + sum(len(span.extra) for span in spans_of(document))


# All that a document holds beside its text and its typed triggers.
_PARTS: dict[str, Callable[[Document], int]] = {
    "ids": lambda document: document.id is not None,
    "text regions": lambda document: len(document.text_regions or ()),
    "dates": lambda document: document.date is not None,
    "entities": lambda document: len(document.entities),
    "lists of labelled types": lambda document: document.labelled_types is not None,
    "arguments": lambda document: len(_arguments(document)),
    "scores": lambda document: sum(event.score is not None for event in document.events),
    "statuses": lambda document: sum(event.status is not None for event in document.events),
    "event ids": lambda document: sum(event.event_id is not None for event in document.events),
    "scores of arguments": lambda document: sum(each.score is not None for each in _arguments(document)),
    "values of arguments": lambda document: sum(each.value is not None for each in _arguments(document)),
    "other keys of documents": lambda document: len(document.extra),
    "other keys of events": _other_keys_of_events,
}
_DETAILS: dict[str, Callable[[Document], int]] = {
    "documents without events": lambda document: not document.events,
    "offsets of arguments": lambda document: len(_arguments(document)),
    "blanks at the edges of spans": lambda document: sum(span.text != span.text.strip() for span in spans_of(document)),
}
_COUNTERS = _PARTS | _DETAILS

#: What a format keeps if it hands a document's own keys through.
DOCUMENT_KEYS = ("ids", "text regions", "dates", "entities", "lists of labelled types", "other keys of documents")


def all_but(*kept: str) -> list[str]:
    """The names of the parts that a format leaves out, given those that it keeps."""
    return [part for part in _PARTS if part not in kept]


def counting(documents: Iterable[Document], lost: Counter[str], *parts: str) -> Iterator[Document]:
    """The documents, while their `parts` are added up in `lost`."""
    for document in documents:
        for part in parts:
            lost[part] += _COUNTERS[part](document)
        yield document
