"""The input that a format's reader is given."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import tee
from pathlib import Path
from typing import TypeVar

from event_toolkit.documents import Event, Unlabelled
from event_toolkit.errors import InputError
from event_toolkit.formats.files import STANDARD_STREAM, Line, open_bytes, scan_lines

T = TypeVar("T")

# By their first bytes. Otherwise the message would blame the encoding.
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, or an Office file such as .xlsx or .docx",
    b"\xd0\xcf\x11\xe0": "an old Office file, such as .xls or .doc",
    b"PAR1\x15": "a Parquet table",
    b"%PDF-": "a PDF file",
    b"\x1f\x8b": "a gzip file whose name does not end in .gz",
    b"\xfd7zXZ": "an xz archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
    **{b"BZh%d1AY&SY" % level: "a bzip2 archive" for level in range(1, 10)},
}


class Labels(Enum):
    """What a reader is to do about a file's events."""

    #: Gold. A document that was never labelled must not pass for one that has no events.
    REQUIRED = auto()
    #: Read where there are any.
    OPTIONAL = auto()
    #: About to be replaced by predictions, so they need not be sound.
    IGNORED = auto()


class Source:
    """A file, a folder, or `-` for standard input. Its lines are read only when asked for, and only once."""

    def __init__(self, path: str, encoding: str = "utf-8", labels: Labels = Labels.REQUIRED) -> None:
        self.path, self.encoding, self.labels = path, encoding, labels
        self._lines = _scan_text(path, encoding)

    def lines(self) -> Iterator[Line]:
        """The lines without their ends. A line that is not in the encoding raises InputError."""
        return raising(self._lines)

    def scan_lines(self) -> Iterator[Line | InputError]:
        """As `lines`, but yield the error of such a line, for formats in which reading can go on after it."""
        return self._lines

    def peek(self) -> Iterator[str]:
        """The first lines that are not blank, stripped. `lines` still gives them."""
        self._lines, ahead = tee(self._lines)
        return (text for line in ahead if isinstance(line, Line) and (text := line.text.strip()))

    def no_events(self) -> list[Event]:
        """The `events` of a record without labels. Where labels are read, such a document stays unlabelled."""
        return [] if self.labels is Labels.IGNORED else Unlabelled()


def raising(items: Iterable[T | InputError]) -> Iterator[T]:
    """The items, up to the first error, which is raised."""
    for item in items:
        if isinstance(item, InputError):
            raise item
        yield item


def _scan_text(path: str, encoding: str) -> Iterator[Line | InputError]:
    lines = scan_lines(path, encoding)
    first = next(lines, None)
    if path != STANDARD_STREAM and Path(path).is_file():  # a pipe cannot be read twice
        with open_bytes(path) as file:
            start = file.read(16)
        for signature, kind in _NOT_TEXT.items():
            if start.startswith(signature):
                raise InputError(f"{path}: this is {kind}, not text. Unpack it, or save it as text or JSON Lines.")
    if first is not None:
        yield first
        yield from lines
