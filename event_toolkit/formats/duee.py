"""Baidu's DuEE 1.0, where a span is its text and the index of its start."""

from typing import NotRequired, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.records import others


class _Argument(TypedDict):
    role: Name
    argument: str
    argument_start_index: int


class _Event(TypedDict):
    event_type: Name
    trigger: str
    trigger_start_index: int
    arguments: NotRequired[list[_Argument]]


class _Document(TypedDict):
    text: str
    id: NotRequired[Id]
    event_list: NotRequired[list[_Event]]


@FORMATS.register("duee")
class DuEE(RecordFormat):
    label_keys = ("event_list",)

    def fits(self, record: Record) -> bool:
        return "event_list" in record and "events" not in record

    def parse(self, record: Record) -> Document:
        msgspec.convert(record, _Document)
        events = list(map(_event, record.get("event_list", ())))
        return imported(record.get("id"), record["text"], events, others(record, _Document))


def _event(event: Record) -> Record:
    arguments = [
        {**others(each, _Argument), **_span(each, "argument"), "role": each["role"]}
        for each in event.get("arguments", ())
    ]
    trigger = _span(event, "trigger")
    return {**others(event, _Event), "type": event["event_type"], "trigger": trigger, "arguments": arguments}


def _span(record: Record, key: str) -> Record:
    start, text = record[f"{key}_start_index"], record[key]
    return {"start": start, "end": start + len(text), "text": text}
