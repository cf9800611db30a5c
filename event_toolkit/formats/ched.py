"""CHED: a sentence of classical Chinese a line, with triggers but no arguments."""

from typing import NotRequired, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.records import first_event_has, others


class _Event(TypedDict):
    label: Name
    trigger: str
    start_offset: int
    end_offset: int


class _Document(TypedDict):
    text: str
    sen_id: NotRequired[Id]
    events: NotRequired[list[_Event]]


@FORMATS.register("ched")
class Ched(RecordFormat):
    def fits(self, record: Record) -> bool:
        return first_event_has(record, "start_offset") or (
            "sen_id" in record and "doc_id" in record and "id" not in record
        )

    def parse(self, record: Record) -> Document:
        msgspec.convert(record, _Document)
        events = list(map(_event, record.get("events", ())))
        return imported(record.get("sen_id"), record["text"], events, others(record, _Document))


def _event(event: Record) -> Record:
    trigger = {"start": event["start_offset"], "end": event["end_offset"], "text": event["trigger"]}
    return {**others(event, _Event), "type": event["label"], "trigger": trigger}
