"""OmniEvent's unified format, where an event gathers triggers and a role gathers mentions."""

from typing import Annotated, NotRequired, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.records import first_event_has, others


class _Mention(TypedDict):
    position: tuple[int, int]
    mention: NotRequired[str]


class _Argument(TypedDict):
    role: Name
    mentions: list[_Mention]


class _Trigger(TypedDict):
    position: tuple[int, int]
    trigger_word: str
    arguments: NotRequired[list[_Argument]]


class _Event(TypedDict):
    type: Name
    triggers: Annotated[list[_Trigger], msgspec.Meta(min_length=1)]


class _Document(TypedDict):
    text: str
    id: NotRequired[Id]
    events: NotRequired[list[_Event]]


@FORMATS.register("omnievent")
class OmniEvent(RecordFormat):
    def fits(self, record: Record) -> bool:
        return first_event_has(record, "triggers")

    def parse(self, record: Record) -> Document:
        msgspec.convert(record, _Document)
        events = [_event(event, trigger) for event in record.get("events", ()) for trigger in event["triggers"]]
        return imported(record.get("id"), record["text"], events, others(record, _Document))


def _event(event: Record, trigger: Record) -> Record:
    arguments = [
        {**others(argument, _Argument), **_span(mention, "mention", _Mention), "role": argument["role"]}
        for argument in trigger.get("arguments", ())
        for mention in argument["mentions"]
    ]
    span = _span(trigger, "trigger_word", _Trigger)
    return {**others(event, _Event), "type": event["type"], "trigger": span, "arguments": arguments}


def _span(record: Record, text_key: str, schema: type) -> Record:
    start, end = record["position"]
    text = {"text": record[text_key]} if text_key in record else {}
    return {**others(record, schema), "start": start, "end": end, **text}
