"""Plain text: a document a line, whose id is the line's number."""

from collections.abc import Iterator

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats.base import FORMATS, Format
from event_toolkit.formats.source import Labels, Source

# Other formats use these too, so the first lines decide.
SUFFIXES = (".txt", ".text")


@FORMATS.register("text")
class PlainText(Format):
    def read(self, source: Source) -> Iterator[Document | InputError]:
        for line in source.scan_lines():
            if isinstance(line, InputError):
                yield line
            elif source.labels is Labels.REQUIRED:
                raise InputError(f"{line.file}: this is plain text, which has no labels. --from names another format.")
            else:
                yield Document(line.text, source.no_events(), id=str(line.number), origin=line.origin)
