"""A folder of .txt files: each is one document, and its name is the id."""

from collections.abc import Iterator
from pathlib import Path

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import FORMATS, Format, Source
from event_toolkit.formats.digests import files_of
from event_toolkit.formats.files import is_gzipped, read_lines, suffix_of
from event_toolkit.tables.articles import refuse_as_gold


@FORMATS.register("text-folder")
class TextFolder(Format):
    @classmethod
    def recognises(cls, path: Path) -> bool:
        return path.is_dir() and any(_text_files(path))

    def read(self, source: Source) -> Iterator[Document | InputError]:
        refuse_as_gold(source)
        if not self.recognises(folder := Path(source.path)):
            raise InputError(f"{folder}: not a folder with .txt files.")
        for file in _text_files(folder):
            name = file.relative_to(folder)
            id = (name.with_suffix("") if is_gzipped(name) else name).with_suffix("").as_posix()
            try:
                text = "\n".join(line.text for line in read_lines(file, source.encoding))
                yield Document(text, source.no_events(), id, origin=str(file))
            except InputError as error:
                yield error


def _text_files(folder: Path) -> Iterator[Path]:
    return (file for file in files_of(folder) if suffix_of(file) == ".txt")
