"""Our own format: JSON Lines, a document a line. The classes in `documents` are its schema."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TextIO, get_type_hints

import msgspec

from event_toolkit.documents import STATUSES, Argument, Document, Entity, Event, Id, JsonObject, Record, Span
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.placing import placed_event
from event_toolkit.formats.records import record_line

# Release 0.1.0 handed these keys through, so its files may use them for anything. Such a value is still handed through.
_NEWER_KEYS: dict[type, dict[str, Any]] = {
    kind: {key: get_type_hints(kind, include_extras=True)[key] for key in keys}
    for kind, keys in [
        (Document, ("date", "entities", "labelled_types")),
        (Event, ("status", "event_id")),
        (Argument, ("score", "value")),
    ]
}


@FORMATS.register("jsonl")
class Jsonl(RecordFormat):
    suffixes = (".jsonl", ".json", ".ndjson")

    def parse(self, record: Record) -> Document:
        return parse(record)

    def parse_unlabelled(self, record: Record) -> Document:
        return parse_unlabelled(record)

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        write(documents, file)
        return Counter()


def parse(record: Record) -> Document:
    """The document of a JSON object. Raises ValueError, which names the key at fault."""
    fields = _fields(record, Document)
    if isinstance(text := record.get("text"), str):
        _convert_each(fields, "events", lambda event: _event_fields(placed_event(event, text)))
    _convert_each(fields, "entities", lambda entity: _fields(entity, Entity))
    return msgspec.convert(fields, Document)


def parse_unlabelled(record: Record) -> Document:
    """Whatever `events` holds is about to be replaced, so it need not be sound."""
    return parse({**record, "events": []})


def imported(id: Id, text: str, events: list[Record], rest: Record) -> Document:
    """The document of another format's record, given its events in our shape and the keys that are left."""
    rest = {f"source_{key}" if key in ("id", "text", "events") else key: value for key, value in rest.items()}
    return parse({**rest, "id": None if id is None else str(id), "text": text, "events": events})


def write(documents: Iterable[Document], file: TextIO) -> None:
    file.writelines(record_line(document.to_dict()) for document in documents)


def json_schemas(ref_template: str = "#/components/schemas/{name}") -> dict[str, Record]:
    """The JSON Schema of a document and of each of its parts, by name, as they are written."""
    _, schemas = msgspec.json.schema_components([Document], ref_template=ref_template)
    for kind in (Document, Event, Span, Argument, Entity):
        schema = schemas[kind.__name__]
        schema["properties"] = {key: schema["properties"][key] for key in kind.KEYS}
    return schemas


def _event_fields(event: Record) -> Record:
    fields = _fields(event, Event)
    if isinstance(fields.get("trigger"), dict):
        fields["trigger"] = _fields(fields["trigger"], Span)
    _convert_each(fields, "arguments", lambda argument: _fields(argument, Argument))
    return fields


def _convert_each(fields: Record, key: str, convert: Callable[[Record], Record]) -> None:
    """What is no list of objects stays as it is, for msgspec to name."""
    if isinstance(fields.get(key), list):
        fields[key] = [convert(each) if isinstance(each, dict) else each for each in fields[key]]


def _fields(record: Record, kind: type[JsonObject]) -> Record:
    """The arguments for `kind`: its own keys, and all others under `extra`."""
    fields: Record = {"extra": {}}
    newer = _NEWER_KEYS.get(kind, {})
    for key, value in record.items():
        is_ours = key in kind.KEYS and (key not in newer or _has_our_meaning(record, key, newer[key]))
        (fields if is_ours else fields["extra"])[key] = value
    return fields


def _has_our_meaning(record: Record, key: str, annotation: Any) -> bool:
    value = record[key]
    if key == "entities" and isinstance(value, list):
        value = [_fields(each, Entity) if isinstance(each, dict) else each for each in value]
    try:
        value = msgspec.convert(value, annotation)
    except msgspec.ValidationError:
        return False
    if key == "entities":
        text = record.get("text")
        return bool(value) and isinstance(text, str) and not any(entity.fault(text) for entity in value)
    return value in STATUSES if key == "status" else value is not None
