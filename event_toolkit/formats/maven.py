"""MAVEN and LEVEN: a document is a list of tokenised sentences, and an event gathers its mentions."""

from itertools import accumulate
from typing import Annotated, NotRequired, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.records import others
from event_toolkit.formats.tokens import Tokens


class _Sentence(TypedDict):
    sentence: NotRequired[str]
    tokens: list[str]


class _Mention(TypedDict):
    trigger_word: str
    sent_id: Annotated[int, msgspec.Meta(ge=0)]
    offset: tuple[int, int]


class _Event(TypedDict):
    id: NotRequired[Id]
    type: Name
    mention: Annotated[list[_Mention], msgspec.Meta(min_length=1)]


class _Document(TypedDict):
    id: NotRequired[Id]
    content: list[_Sentence]
    events: NotRequired[list[_Event]]


@FORMATS.register("leven")
@FORMATS.register("maven")
class Maven(RecordFormat):
    def fits(self, record: Record) -> bool:
        return isinstance(record.get("content"), list) and "text" not in record

    def parse(self, record: Record) -> Document:
        """The text is the sentences, a line each. Each is a text region, so that no model reads across two."""
        msgspec.convert(record, _Document)
        sentences = [Tokens.laid_on([each.get("sentence")], each["tokens"]) for each in record["content"]]
        starts = list(accumulate((len(each.text) + 1 for each in sentences), initial=0))
        events = [
            {**others(event, _Event), "type": event["type"], "trigger": _trigger(mention, sentences, starts)}
            | ({} if event.get("id") is None else {"event_id": event["id"]})
            for event in record.get("events", ())
            for mention in event["mention"]
        ]
        events.sort(key=lambda event: event["trigger"]["start"])
        regions = [(start, start + len(each.text)) for start, each in zip(starts, sentences, strict=False)]
        rest = others(record, _Document) | {"text_regions": regions}
        return imported(record.get("id"), "\n".join(each.text for each in sentences), events, rest)


def _trigger(mention: Record, sentences: list[Tokens], starts: list[int]) -> Record:
    if (number := mention["sent_id"]) >= len(sentences):
        raise ValueError(f"a mention is in sentence {number}, but there are {len(sentences)}, counted from 0.")
    first, past = mention["offset"]
    span = sentences[number].verified_span(first, past, mention["trigger_word"])
    return {**others(mention, _Mention), "start": starts[number] + span.start, "end": starts[number] + span.end}
