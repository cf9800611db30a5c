"""doccano's sequence labelling projects, with or without relations."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NotRequired, TextIO, TypedDict

import msgspec

from event_toolkit.documents import Document, Id, Name, Record, Span
from event_toolkit.errors import InputError
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.doccano_zip import merged_records
from event_toolkit.formats.files import suffix_of
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.jsonl import imported
from event_toolkit.formats.linked_spans import (
    LabelledSpan,
    Relation,
    TriggerLabels,
    argument_links,
    events_and_rest,
    trigger_label,
)
from event_toolkit.formats.offsets import Counting, Offsets
from event_toolkit.formats.omissions import DOCUMENT_KEYS, all_but, counting
from event_toolkit.formats.records import record_line
from event_toolkit.formats.source import Source

_OTHER_COUNTINGS = "\nIf the file counts otherwise, try --from doccano-code-points or --from doccano-graphemes."


class _Entity(TypedDict):
    id: NotRequired[Id]
    start_offset: int
    end_offset: int
    label: Name


class _Relation(TypedDict):
    from_id: Id
    to_id: Id
    type: Name


class _Document(TypedDict):
    text: str
    id: Id
    spans: list[tuple[int, int, Name] | _Entity]
    relations: list[_Relation]


@FORMATS.register("doccano")
class Doccano(RecordFormat):
    """Reads both kinds of project, and writes for one without relations."""

    # Releases differ in the key, and a project with relations or intents exports `entities`.
    label_keys = ("label", "labels", "entities", "relations")
    counted_in: ClassVar[Counting] = Counting.UTF_16

    def __init__(self) -> None:
        self._triggers = TriggerLabels()

    @classmethod
    def recognises(cls, path: Path) -> bool:
        return suffix_of(path) == ".zip"

    def records(self, source: Source) -> Iterator[tuple[str, Record] | InputError]:
        if suffix_of(source.path) == ".zip":
            return merged_records(source, _fits, self.label_keys)
        return super().records(source)

    def fits(self, record: Record) -> bool:
        return _fits(record)

    def needs_whole_file(self, record: Record) -> bool:
        return True

    def look_through(self, records: list[Record]) -> None:
        for record in records:
            with suppress(ValueError):  # `parse` reports it
                _, entities, relations = _checked(record)
                self._triggers.learn([(entity.get("id"), entity["label"]) for entity in entities], relations)

    def parse(self, record: Record) -> Document:
        checked, entities, relations = _checked(record)
        text, key = checked["text"], _label_key(record)
        offsets = Offsets(text, self.counted_in)
        spans = [self._triggers.resolved(_span(entity, text, offsets)) for entity in entities]
        events, left = events_and_rest(spans, relations)
        used = ("id", _text_key(record), key, "relations" if key == "entities" else None)
        return imported(checked["id"], text, events, {k: v for k, v in record.items() if k not in used} | left)

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        lost: Counter[str] = Counter()
        for document in counting(documents, lost, *all_but(*DOCUMENT_KEYS)):
            offsets = Offsets(document.text, self.counted_in)
            spans = dict.fromkeys(
                (*offsets.theirs(event.trigger.start, event.trigger.end), event.type) for event in document.events
            )
            lost["events that repeat a trigger and its type"] += len(document.events) - len(spans)
            lost["other keys of documents"] += "label" in document.extra
            file.write(record_line({**_metadata(document, "events"), "label": list(spans)}))
        return lost


@FORMATS.register("doccano-relations")
class DoccanoRelations(Doccano):
    """Writes for a project with relations, in PaddleNLP UIE's convention."""

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        lost: Counter[str] = Counter()
        for document in counting(documents, lost, *all_but(*DOCUMENT_KEYS, "arguments", "statuses")):
            lost["other keys of entities"] += sum(len(entity.extra) for entity in document.entities)
            lost["other keys of documents"] += sum(key in document.extra for key in self.label_keys)
            file.write(record_line(_metadata(document, "events", *self.label_keys) | self._labels(document)))
        return lost

    def _labels(self, document: Document) -> Record:
        offsets = Offsets(document.text, self.counted_in)
        entities: list[Record] = []

        def add(span: Span, label: str) -> int:
            start, end = offsets.theirs(span.start, span.end)
            entities.append({"id": len(entities), "label": label, "start_offset": start, "end_offset": end})
            return len(entities) - 1

        triggers = [add(event.trigger, trigger_label(event)) for event in document.events]
        ids = {(entity.start, entity.end): add(entity, entity.type) for entity in document.entities}
        relations: list[Record] = []
        for index, span, role in argument_links(document):
            if (place := (span.start, span.end)) not in ids:
                ids[place] = add(span, role)
            relations.append({"id": len(relations), "from_id": triggers[index], "to_id": ids[place], "type": role})
        return {"entities": entities, "relations": relations}


@FORMATS.register("doccano-code-points")
class DoccanoCodePoints(Doccano):
    """As a script writes doccano's files."""

    counted_in = Counting.CODE_POINTS


@FORMATS.register("doccano-graphemes")
class DoccanoGraphemes(Doccano):
    """For a project with "Count grapheme clusters as one character" on."""

    counted_in = Counting.GRAPHEMES


def _fits(record: Record) -> bool:
    key = _label_key(record)
    if not isinstance(record.get(key), list) or "events" in record or _text_key(record) not in record:
        return False
    if key == "entities":
        return "relations" in record or "cats" in record
    return all(isinstance(each, list) for each in record[key])


def _text_key(record: Record) -> str:
    return "text" if "text" in record else "data"


def _label_key(record: Record) -> str:
    present = [key for key in ("label", "labels", "entities") if key in record]
    return next((key for key in present if isinstance(record[key], list)), present[0] if present else "label")


def _checked(record: Record) -> tuple[_Document, list[_Entity], list[Relation]]:
    key = _label_key(record)
    relations = record.get("relations", []) if key == "entities" else []
    fields = {"text": record.get(_text_key(record)), "id": record.get("id"), "spans": record.get(key, [])}
    checked = msgspec.convert({**fields, "relations": relations}, _Document)
    entities = [
        _Entity(start_offset=span[0], end_offset=span[1], label=span[2]) if isinstance(span, tuple) else span
        for span in checked["spans"]
    ]
    return checked, entities, [Relation(each["from_id"], each["to_id"], each["type"]) for each in checked["relations"]]


def _span(entity: _Entity, text: str, offsets: Offsets) -> LabelledSpan:
    try:
        start, end = offsets.ours(entity["start_offset"], entity["end_offset"])
    except ValueError as error:
        raise ValueError(f"{entity['label']} at {error}{_OTHER_COUNTINGS}") from error
    return LabelledSpan(entity.get("id"), entity["label"], {"start": start, "end": end, "text": text[start:end]})


def _metadata(document: Document, *left_out: str) -> Record:
    """doccano keeps a record's other keys, and exports them again."""
    return {key: value for key, value in document.to_dict().items() if key not in left_out}
