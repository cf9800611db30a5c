"""FewFC, with an event's `mentions` as its authors give them, or its `trigger` and `args` as CasEE does."""

from typing import NotRequired, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.records import others


class _Span(TypedDict):
    span: tuple[int, int]
    word: str


class _Mention(_Span):
    role: Name


class _Event(TypedDict):
    type: Name
    mentions: NotRequired[list[_Mention]]
    trigger: NotRequired[_Span]
    args: NotRequired[dict[Name, list[_Span]]]


class _Document(TypedDict):
    content: str
    id: NotRequired[Id]
    events: NotRequired[list[_Event]]


@FORMATS.register("fewfc")
class FewFC(RecordFormat):
    def fits(self, record: Record) -> bool:
        return "content" in record and not isinstance(record["content"], list) and "text" not in record

    def parse(self, record: Record) -> Document:
        msgspec.convert(record, _Document)
        events = [event for each in record.get("events", ()) for event in _events(each)]
        return imported(record.get("id"), record["content"], events, others(record, _Document))


def _events(event: Record) -> list[Record]:
    mentions = [(mention["role"], mention) for mention in event.get("mentions", ())]
    mentions += [(role, span) for role, spans in event.get("args", {}).items() for span in spans]
    triggers = [event["trigger"]] if "trigger" in event else [span for role, span in mentions if role == "trigger"]
    if not triggers:
        raise ValueError(f"a {event['type']} event has no trigger.")
    arguments = [{**_span(span), "role": role} for role, span in mentions if role != "trigger"]
    return [
        {**others(event, _Event), "type": event["type"], "trigger": _span(trigger), "arguments": arguments}
        for trigger in triggers
    ]


def _span(span: Record) -> Record:
    return {**others(span, _Mention), "start": span["span"][0], "end": span["span"][1], "text": span["word"]}
