"""JSON records: one on each line, or in an array, or pretty-printed."""

import json
import re
from collections.abc import Iterable, Iterator

from event_toolkit.documents import Record
from event_toolkit.errors import InputError
from event_toolkit.formats.files import BOM, Line
from event_toolkit.formats.source import Source

# A language model puts its JSON between two such lines.
_CODE_FENCE = re.compile(r"\s*```\w*\s*")
_BLANKS = re.compile(r"\s*")
_ARRAY_PUNCTUATION = re.compile(r"\s*[\[,\]]?\s*\]?\s*")


class NotARecordError(InputError):
    """Valid JSON, but no object."""


_STRICT_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False)  # json.dumps would make one for each line


def scan_records(source: Source) -> Iterator[tuple[str, Record] | InputError]:
    """Each record with its origin. Only JSON Lines are streamed, and only there can reading go on after a fault."""
    first = next((line for line in source.peek() if not _CODE_FENCE.fullmatch(line)), "")
    if first == "{" or first.startswith("["):
        yield from _whole_file(list(source.lines()), is_array=first != "{")
        return
    for line in source.scan_lines():
        if isinstance(line, InputError):
            yield line
            continue
        text = line.text.removeprefix(BOM)  # files joined with `cat` keep their BOMs
        if text.strip() and not _CODE_FENCE.fullmatch(text):
            try:
                yield _checked(line.origin, json.loads(text))
            except (ValueError, RecursionError) as error:
                yield InputError(f"{line.origin}: {_invalid(error)} Each line must hold one whole object.")


def record_line(record: Record) -> str:
    """A line of valid JSON. Python reads NaN and Infinity, but JSON has neither, so they are written as null."""
    try:
        return _STRICT_ENCODER.encode(record) + "\n"
    except ValueError:
        return json.dumps(json.loads(json.dumps(record), parse_constant=lambda _: None), ensure_ascii=False) + "\n"


def others(record: Record, schema: type) -> Record:
    """The keys that a TypedDict does not name, which are handed through."""
    return {key: value for key, value in record.items() if key not in schema.__annotations__}


def first_event_has(record: Record, key: str) -> bool:
    """For recognising a format, so the record may hold anything."""
    events = record.get("events")
    return isinstance(events, list) and bool(events) and isinstance(events[0], dict) and key in events[0]


def _whole_file(lines: list[Line], is_array: bool) -> Iterable[tuple[str, Record] | InputError]:
    text = "\n".join("" if _CODE_FENCE.fullmatch(line.text) else line.text for line in lines)
    decoder, file = json.JSONDecoder(), lines[0].file
    gap = _ARRAY_PUNCTUATION if is_array else _BLANKS
    records: list[tuple[str, Record] | InputError] = []
    start = end = 0
    number = 1
    try:
        if is_array:
            decoder.decode(text)  # checks the brackets and commas, which the walk below only steps over
        while (skipped := gap.match(text, end)) and skipped.end() < len(text):
            number += text.count("\n", start, skipped.end())
            start = skipped.end()
            value, end = decoder.raw_decode(text, start)
            records.append(_checked(f"{file}, line {number}, record {len(records) + 1}", value))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}, line {getattr(error, 'lineno', number)}: {_invalid(error)}") from error
    return records


def _checked(origin: str, value: object) -> tuple[str, Record] | InputError:
    return (origin, value) if isinstance(value, dict) else NotARecordError(f"{origin}: not a JSON object.")


def _invalid(error: Exception) -> str:
    cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
    return f"not valid JSON ({cause})."
