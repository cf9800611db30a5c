"""doccano's spans, each of which is a trigger. Its offsets are JavaScript's: an emoji or a rare character is two."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import NotRequired, TextIO, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.omissions import DOCUMENT_KEYS, all_but, counting
from event_toolkit.formats.records import record_line


class _Entity(TypedDict):
    start_offset: int
    end_offset: int
    label: Name


class _Document(TypedDict):
    text: str
    id: NotRequired[Id]
    spans: list[tuple[int, int, Name] | _Entity]


@FORMATS.register("doccano")
class Doccano(RecordFormat):
    label_keys = ("label", "labels", "entities")

    def fits(self, record: Record) -> bool:
        key = _label_key(record)
        if key is None or "events" in record or not ("text" in record or "data" in record):
            return False
        return "relations" in record if key == "entities" else all(isinstance(each, list) for each in record[key])

    def parse(self, record: Record) -> Document:
        rest = dict(record)
        key = _label_key(record) or next((key for key in self.label_keys if key in record), "label")
        text, spans = rest.pop("text" if "text" in record else "data", None), rest.pop(key, [])
        checked = msgspec.convert({"text": text, "id": rest.pop("id", None), "spans": spans}, _Document)
        if spans and record.get("relations"):
            raise ValueError("this export has relations, so not every span is a trigger. Export the triggers alone.")
        units = _units(text)
        events = [_event(span, units) for span in checked["spans"]]
        return imported(checked["id"], text, events, rest)

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        lost: Counter[str] = Counter()
        for document in counting(documents, lost, *all_but(*DOCUMENT_KEYS)):
            units = _units(document.text)
            spans = dict.fromkeys(
                (units[event.trigger.start], units[event.trigger.end], event.type) for event in document.events
            )
            lost["events that repeat a trigger and its type"] += len(document.events) - len(spans)
            lost["other keys of documents"] += "label" in document.extra
            # doccano keeps the other keys as metadata, and exports them again.
            record = {key: value for key, value in document.to_dict().items() if key != "events"}
            file.write(record_line({**record, "label": list(spans)}))
        return lost


def _label_key(record: Record) -> str | None:
    return next((key for key in Doccano.label_keys if isinstance(record.get(key), list)), None)


def _event(span: tuple[int, int, str] | _Entity, units: list[int]) -> Record:
    first, past, type = span if isinstance(span, tuple) else (span["start_offset"], span["end_offset"], span["label"])
    start, end = bisect_left(units, first), bisect_left(units, past)
    if not start < end < len(units) or (units[start], units[end]) != (first, past):
        raise ValueError(f"{type} at {first}-{past} is no span of whole characters in {units[-1]} UTF-16 units.")
    return {"type": type, "trigger": {"start": start, "end": end}}


def _units(text: str) -> list[int]:
    """The UTF-16 offset of each character, and of the end."""
    return list(accumulate((1 + (char > "\uffff") for char in text), initial=0))
