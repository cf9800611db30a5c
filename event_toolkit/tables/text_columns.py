"""`--text-column`: a table, or JSON records, whose text is in the columns that the user names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import Format, RecordFormat, Source
from event_toolkit.formats.base import reader_named
from event_toolkit.formats.json_formats import AnyRecords
from event_toolkit.formats.recognition import recognise
from event_toolkit.formats.records import scan_records
from event_toolkit.tables.articles import TableFormat, article, refuse_as_gold, text_columns_of


@dataclass
class TextColumns(Format):
    """A `format` for `read`. The `columns` are joined as paragraphs. `file_format` is recognised unless it is named."""

    columns: Sequence[str]
    file_format: str | None = None

    def read(self, source: Source) -> Iterator[Document | InputError]:
        reader = reader_named(self.file_format) if self.file_format else recognise(source)
        if isinstance(reader, TableFormat):
            reader.text_columns = self.columns
            return reader.read(source)
        if isinstance(reader, AnyRecords | RecordFormat):
            return self._read_records(source)
        raise InputError(
            f"{source.path} is read as {reader.name}, which has no columns for --text-column. "
            "If it is a table, name its format with --from."
        )

    def _read_records(self, source: Source) -> Iterator[Document | InputError]:
        refuse_as_gold(source)
        for item in scan_records(source):
            if isinstance(item, InputError):
                yield item
                continue
            origin, record = item
            try:
                if not (columns := text_columns_of(record, self.columns)):
                    raise ValueError(
                        f"not all of {', '.join(self.columns)} are keys. The keys are: {', '.join(record)}."
                    )
                if all(record[column] is None for column in columns):
                    raise ValueError(f"no text under {', '.join(self.columns)}.")
                document = article(record, columns, source)
                document.origin = origin
                yield document
            except ValueError as error:
                yield InputError(f"{origin}: {error}")
