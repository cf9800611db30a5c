"""The base class of file formats, and their registry."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import ClassVar, TextIO

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats.files import suffix_of
from event_toolkit.formats.source import Source
from event_toolkit.registry import Registry


class Format:
    """A file format. A subclass defines `read`, `write` or both, and is registered with `@FORMATS.register(NAME)`."""

    #: A file with one of these suffixes is read and written in this format, unless the user names another.
    suffixes: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def recognises(cls, path: Path) -> bool:
        """Whether to read a file or folder in this format when the user names none."""
        return suffix_of(path) in cls.suffixes and not path.is_dir()

    def read(self, source: Source) -> Iterator[Document | InputError]:
        """Yield each document, with its `origin` set. The caller verifies its spans.

        For a bad record, yield an InputError that names the file and line, and go on. Raise one where reading cannot.
        """
        raise NotImplementedError

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        """Write the documents, and count what the format has no place for. A binary format uses `file.buffer`."""
        raise NotImplementedError

    @property
    def name(self) -> str:
        return next((name for name, kind in FORMATS.items() if kind is type(self)), type(self).__name__)

    @property
    def output_suffix(self) -> str:
        """The suffix of the files that `convert --split` writes."""
        return self.suffixes[0] if self.suffixes else f".{self.name}"


FORMATS: Registry[type[Format]] = Registry("format")


def readers() -> dict[str, type[Format]]:
    return {name: kind for name, kind in sorted(FORMATS.items()) if kind.read is not Format.read}


def writers() -> dict[str, type[Format]]:
    return {name: kind for name, kind in sorted(FORMATS.items()) if kind.write is not Format.write}


def known_suffixes() -> set[str]:
    """The suffixes that stand for a format."""
    return {suffix for kind in FORMATS.values() for suffix in kind.suffixes}


def reader_named(name: str) -> Format:
    if (kind := FORMATS.named(name)).read is Format.read:
        raise InputError(f"{name} can be written, but not read. These can be read: {', '.join(readers())}.")
    return kind()


def writer_for(path: str | Path, name: str | None = None) -> Format:
    """The format that is named, or else the one that the output's suffix stands for. No suffix stands for jsonl."""
    choices = writers()
    if name is None:
        suffix = suffix_of(path) or ".jsonl"
        name = next((name for name, kind in choices.items() if suffix in kind.suffixes), None)
        if name is None:
            raise InputError(f"{path}: the format is not clear from {suffix}. Name it with --to: {', '.join(choices)}.")
    if FORMATS.named(name) not in choices.values():
        raise InputError(f"{name} can be read, but not written. These can be written: {', '.join(choices)}.")
    return choices[name]()
