"""OneIE and TextEE: a sentence a line, with offsets in tokens, and arguments that refer to entity mentions."""

from collections import Counter
from collections.abc import Iterable
from typing import NotRequired, TextIO, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record, Span
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.omissions import all_but, counting, spans_of
from event_toolkit.formats.records import others, record_line
from event_toolkit.formats.tokens import Tokens, is_chinese

_ID_KEYS = ("wnd_id", "sent_id", "id", "doc_id")
_TEXT_KEYS = ("text", "sentence")


class _Span(TypedDict):
    start: int
    end: int
    text: NotRequired[str]


class _Entity(_Span):
    id: Id


class _Argument(TypedDict):
    entity_id: Id
    role: Name


class _Event(TypedDict):
    event_type: Name
    trigger: _Span
    arguments: NotRequired[list[_Argument]]


class _Sentence(TypedDict):
    tokens: list[str]
    text: NotRequired[str]
    sentence: NotRequired[str]
    entity_mentions: NotRequired[list[_Entity]]
    event_mentions: NotRequired[list[_Event]]


@FORMATS.register("oneie")
class OneIE(RecordFormat):
    label_keys = ("event_mentions",)

    def fits(self, record: Record) -> bool:
        is_named_so = ("sent_id" in record or "wnd_id" in record) and "doc_id" in record and "id" not in record
        return "tokens" in record and "events" not in record and ("event_mentions" in record or is_named_so)

    def parse(self, record: Record) -> Document:
        msgspec.convert(record, _Sentence)
        tokens = Tokens.laid_on(map(record.get, _TEXT_KEYS), record["tokens"])
        entities = {entity["id"]: entity for entity in record.get("entity_mentions", ())}
        events = [_event(event, entities, tokens) for event in record.get("event_mentions", ())]
        id = next((record[key] for key in _ID_KEYS if key in record), None)
        # The tokens stay, since the entity and relation mentions count in them.
        used = dict.fromkeys(("wnd_id", "sent_id", "id"), id) | dict.fromkeys(_TEXT_KEYS, tokens.text)
        rest = {
            key: value
            for key, value in record.items()
            if key not in self.label_keys and (key, value) not in used.items()
        }
        return imported(id, tokens.text, events, rest)

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        lost: Counter[str] = Counter()
        kept = ("ids", "dates", "entities", "lists of labelled types", "arguments", "statuses", "event ids")
        parts = [*all_but(*kept), "blanks at the edges of spans"]
        for number, document in enumerate(counting(documents, lost, *parts), start=1):
            lost["other keys of documents"] -= "doc_id" in document.extra
            file.write(record_line(_record(document, str(number if document.id is None else document.id))))
        return lost

    @property
    def output_suffix(self) -> str:
        return ".json"


def _event(event: Record, entities: dict[Id, Record], tokens: Tokens) -> Record:
    arguments = []
    for argument in event.get("arguments", ()):
        if (entity := entities.get(argument["entity_id"])) is None:
            raise ValueError(f"an argument refers to entity mention {argument['entity_id']}, which is not here.")
        arguments.append({**argument, **_span(entity, tokens)})
    trigger = {**event["trigger"], **_span(event["trigger"], tokens)}
    return {**others(event, _Event), "type": event["event_type"], "trigger": trigger, "arguments": arguments}


def _span(mention: Record, tokens: Tokens) -> Record:
    return tokens.verified_span(mention["start"], mention["end"], mention.get("text")).to_dict()


def _record(document: Document, id: str) -> Record:
    tokens = Tokens.cut(document.text, [*spans_of(document), *document.entities])
    mentions: list[Record] = []
    first_at: dict[tuple[int, int], str] = {}

    def place(span: Span) -> Record:
        first, past = tokens.indices(span)
        return {"text": span.text.strip(), "start": first, "end": past}

    def add_mention(span: Span, type: str) -> str:
        mentions.append({"id": f"{id}-E{len(mentions)}", "entity_type": type, "mention_type": "UNK", **place(span)})
        return first_at.setdefault(span.trimmed(), mentions[-1]["id"])

    def entity_id(span: Span) -> str:
        return first_at.get(span.trimmed()) or add_mention(span, "UNK")

    for entity in document.entities:
        add_mention(entity, entity.type)
    events = [
        {
            "id": f"{id}-EV{number}",
            "event_type": event.type,
            "trigger": place(event.trigger),
            "arguments": [{"entity_id": entity_id(each), "role": each.role, **place(each)} for each in event.arguments],
            **_present(status=event.status, event_id=event.event_id),
        }
        for number, event in enumerate(document.events)
    ]
    # OneIE reads `sent_id` and `sentence`; TextEE reads `wnd_id`, `text` and `lang`.
    return {
        "doc_id": document.extra.get("doc_id", id),
        "sent_id": id,
        "wnd_id": id,
        "sentence": document.text,
        "text": document.text,
        "lang": "zh" if is_chinese(document.text) else "en",
        "tokens": tokens.tokens,
        "entity_mentions": mentions,
        "relation_mentions": [],
        **_present(
            event_mentions=events if document.is_labelled else None,
            date=document.date,
            labelled_types=document.labelled_types,
        ),
    }


def _present(**values: object) -> Record:
    return {key: value for key, value in values.items() if value is not None}
