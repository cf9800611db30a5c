"""CSV and TSV: articles are read from them, and events written to them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import ClassVar, TextIO

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import FORMATS, Source
from event_toolkit.formats.files import BOM, MAX_LINE_LENGTH, BadLineError, Line
from event_toolkit.tables.articles import HEADER_ROWS, Row, TableFormat, header_place
from event_toolkit.tables.event_table import DATE_COLUMNS, EXCEL_ROWS, event_table

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# Excel drops the zeros of 007, rounds a long number, and takes 1-2 for a date and 1e5 for 100000.
_MANGLED_NUMBER = re.compile(r"(?!(?:0|[1-9]\d{0,10})$)\d[\d.,:/eE-]*")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


@FORMATS.register("csv")
class Csv(TableFormat):
    suffixes: ClassVar[tuple[str, ...]] = (".csv",)
    #: The first is written. The header tells which one a file has.
    delimiters = (",", ";", "\t")

    def tables(self, source: Source) -> Iterator[Iterator[Row | InputError]]:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
        lines = source.scan_lines()
        opening = list(islice(lines, 5 * HEADER_ROWS))
        choices = [spaced for delimiter in self.delimiters for spaced in (delimiter, f"{delimiter} ")]
        delimiter = max(choices, key=lambda delimiter: self._fit(list(_rows(opening, delimiter))))
        yield _rows(chain(opening, lines), delimiter)

    def check_row(self, row: Row, header: list[str], text_columns: list[str]) -> None:
        """A delimiter or a line break outside quotes would move text into other columns."""
        if len(row.cells) <= max(map(header.index, text_columns)) or any(row.cells[len(header) :]):
            raise ValueError(
                f"this row has {len(row.cells)} cells, and the header {len(header)}.\n"
                "A cell with a delimiter or a line break in it needs quotes around it."
            )

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        with event_table(documents) as table:
            file.write(BOM)  # without it, Excel reads the locale's encoding
            writer = csv.writer(file, delimiter=self.delimiters[0])
            writer.writerow(map(as_text, header := table.header))
            for row in table.rows():
                writer.writerow(map(_cell, header, row))
        past = "rows past Excel's last, which are written but which it does not show"
        return table.lost + Counter({past: table.length + 1 - EXCEL_ROWS})

    def _fit(self, rows: list[Row | InputError]) -> tuple[bool, int, bool]:
        """The right delimiter gives a header with the text columns, the most cells, and no space before a name."""
        place = header_place(rows, self.text_columns)
        candidates = rows[:3] if place is None else [rows[place]]
        names = max((row.cells for row in candidates if isinstance(row, Row)), key=len, default=[])
        return place is not None, len(names), not any(name.startswith(" ") for name in names)


@FORMATS.register("tsv")
class Tsv(Csv):
    suffixes = (".tsv",)
    delimiters = ("\t", ",", ";")


def as_text(cell: str) -> str:
    """The cell, with a leading quote if Excel would run or rewrite it."""
    return f"'{cell}" if _FORMULA.match(cell) or _MANGLED_NUMBER.fullmatch(cell) else cell


def _cell(column: str, value: object) -> object:
    if not isinstance(value, str) or (column in DATE_COLUMNS and _DAY.fullmatch(value)):
        return value
    return as_text(value)


def _rows(lines: Iterable[Line | InputError], delimiter: str) -> Iterator[Row | InputError]:
    taken: list[Line] = []  # the lines of the row that is being read
    errors: list[InputError] = []

    def texts() -> Iterator[str]:
        for line in lines:
            if isinstance(line, InputError):
                if not isinstance(line, BadLineError):
                    raise line
                errors.append(line)
                line = line.line  # its quotes still tell where the row ends
            taken.append(line)
            yield f"{line.text}\n"

    reader = csv.reader(texts(), delimiter=delimiter[0], strict=True, skipinitialspace=delimiter.endswith(" "))
    while True:
        try:
            if (cells := next(reader, None)) is None:
                return
            yield errors[0] if errors else Row(taken[0].origin, cells)
        except csv.Error as error:
            advice = "A cell that starts with a quote must end with one, and have those inside it doubled."
            yield errors[0] if errors else InputError(f"{taken[0].origin}: not a whole row ({error}).\n{advice}")
        taken.clear()
        errors.clear()
