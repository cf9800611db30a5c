"""The base class of formats that have a JSON record for each document, and how to tell them apart."""

from collections.abc import Iterator
from typing import ClassVar

import msgspec

from event_toolkit.documents import Document, Record
from event_toolkit.errors import InputError
from event_toolkit.formats.base import FORMATS, Format, readers
from event_toolkit.formats.foreign_labels import key_with_labels
from event_toolkit.formats.records import NotARecordError, scan_records
from event_toolkit.formats.source import Labels, Source

_OUR_SHAPE = (
    '{"text": "他辞职了。", "events": [{"type": "Resign", "trigger": {"start": 1, "end": 3}, '
    '"arguments": [{"role": "Person", "start": 0, "end": 1}]}]}'
)


class RecordFormat(Format):
    """A subclass defines `parse`. With `fits` it is also recognised in any JSON file."""

    #: The keys that may hold a record's events. A record with none of them is unlabelled.
    label_keys: ClassVar[tuple[str, ...]] = ("events",)

    def fits(self, record: Record) -> bool:
        """Whether a record, which may hold anything, is in this format."""
        return False

    def parse(self, record: Record) -> Document:
        """The record's document. Raise ValueError if it is bad."""
        raise NotImplementedError

    def parse_unlabelled(self, record: Record) -> Document:
        """As `parse`, for prediction: the labels are handed through unread."""
        document = self.parse({key: value for key, value in record.items() if key not in self.label_keys})
        document.extra |= {key: record[key] for key in self.label_keys if key in record and key != "events"}
        return document

    def why_unlabelled(self, record: Record) -> str | None:
        """None if the record was labelled, even with no events."""
        if not record.keys().isdisjoint(self.label_keys):
            return None
        key = self.label_keys[0]
        return f'there is no "{key}" key, so this is unlabelled. If it has no events, write "{key}": [].'

    def needs_whole_file(self, record: Record) -> bool:
        """Whether this record's labels can be understood only after `look_through`."""
        return False

    def look_through(self, records: list[Record]) -> None:
        """Called once, with the first record that needs the whole file and all that follow it."""

    def read(self, source: Source) -> Iterator[Document | InputError]:
        return _RecordReader(source, self).read(self.records(source))

    def records(self, source: Source) -> Iterator[tuple[str, Record] | InputError]:
        """Each record with its origin."""
        return scan_records(source)

    @property
    def output_suffix(self) -> str:
        return self.suffixes[0] if self.suffixes else ".jsonl"


class AnyRecords(Format):
    """JSON in whichever format its records fit."""

    def read(self, source: Source) -> Iterator[Document | InputError]:
        return _RecordReader(source, None).read(scan_records(source))


class _RecordReader:
    """Reads the records of one file."""

    def __init__(self, source: Source, format: RecordFormat | None) -> None:
        self._source, self._format = source, format
        self._is_named = format is not None
        self._formats = _recognisable()
        self._looked_through: set[RecordFormat] = set()
        self._has_read_one = False

    def read(self, items: Iterator[tuple[str, Record] | InputError]) -> Iterator[Document | InputError]:
        while (item := next(items, None)) is not None:
            if isinstance(item, InputError):
                yield InputError(f"{item}{self._unknown_format()}") if isinstance(item, NotARecordError) else item
                continue
            origin, record = item
            format = self._format or self._recognise(origin, record)
            if self._must_look_through(format, record):
                rest = list(items)
                format.look_through([record, *(each[1] for each in rest if not isinstance(each, InputError))])
                self._looked_through.add(format)
                items = iter(rest)
            try:
                document = self._parse(format, record)
            except ValueError as error:
                yield InputError(f"{origin}: {error}{self._advice(format, record, error)}")
                continue
            # Several formats look alike while there are no events, so the first record that has any settles it.
            if document.events or self._source.labels is Labels.IGNORED:
                self._format = format
            document.origin, self._has_read_one = origin, True
            yield document

    def _must_look_through(self, format: RecordFormat, record: Record) -> bool:
        reads_labels = self._source.labels is not Labels.IGNORED
        return reads_labels and format not in self._looked_through and format.needs_whole_file(record)

    def _recognise(self, origin: str, record: Record) -> RecordFormat:
        names = self._fitting(record)
        if len(names) > 1:
            raise InputError(f"{origin}: this record may be {' or '.join(names)}. Name the format with --from.")
        return self._formats[names[0] if names else "jsonl"]

    def _fitting(self, record: Record) -> list[str]:
        return [name for name, format in self._formats.items() if format.fits(record)]

    def _parse(self, format: RecordFormat, record: Record) -> Document:
        if self._source.labels is Labels.IGNORED:
            return format.parse_unlabelled(record)
        document = format.parse(record)
        if cause := format.why_unlabelled(record):
            if not self._is_named and format.name == "jsonl" and (key := key_with_labels(document.extra)):
                raise ValueError(
                    f'"{key}" seems to hold labels, in a shape that we do not read. '
                    f"If they are not events, --from jsonl hands them through.\n{_our_formats()}"
                )
            if self._source.labels is Labels.REQUIRED:
                raise ValueError(cause)
            document.events = self._source.no_events()
        return document

    def _advice(self, format: RecordFormat, record: Record, error: ValueError) -> str:
        if (names := self._fitting(record)) and not isinstance(format, type(self._formats[names[0]])):
            return f"\nIt was read as {format.name}, but looks like {names[0]}. Name the format with --from."
        advice = self._unknown_format() if isinstance(error, msgspec.ValidationError) else ""
        if format.name == "jsonl" and "text" not in record and self._source.labels is not Labels.REQUIRED:
            return f"\nIf the text is under another key, name that with --text-column.{advice}"
        return advice

    def _unknown_format(self) -> str:
        if self._is_named or self._has_read_one:
            return ""
        return f"\nEither this record is damaged, or the file is in no format that we read.\n{_our_formats()}"


def _recognisable() -> dict[str, RecordFormat]:
    """A format that inherits `fits` from another is a variant of it, which only `--from` selects."""
    by_test: dict[object, tuple[str, RecordFormat]] = {}
    for name, kind in FORMATS.items():
        if issubclass(kind, RecordFormat):
            by_test.setdefault(kind.fits, (name, kind()))
    return dict(by_test.values())


def _our_formats() -> str:
    return f"Our own format has a record on each line: {_OUR_SHAPE}\n--from can name these: {', '.join(readers())}."
