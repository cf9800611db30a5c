"""Excel workbooks: articles are read from them, and events written to them."""

import re
import shutil
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from functools import cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import FORMATS, Source
from event_toolkit.formats.files import ZIP_ERRORS, open_bytes
from event_toolkit.tables.articles import Row, TableFormat
from event_toolkit.tables.event_table import EXCEL_ROWS, event_table

MAX_UNPACKED_BYTES = 2_000_000_000

_EXCEL_COLUMNS = 16_384
_EXCEL_CHARACTERS = 32_767
# Built-in formats such as 2021年3月10日, which openpyxl takes for numbers.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
_CONTROL_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f])_")  # which openpyxl leaves in the text
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_WIDTHS = {"type": 26, "arguments": 40, "context": 40, "sentence": 60, "start": 8, "end": 8, "score": 8}
_DAMAGE = (*ZIP_ERRORS, KeyError, IndexError, TypeError, ValueError, SyntaxError)


@FORMATS.register("xlsx")
class Xlsx(TableFormat):
    suffixes = (".xlsx",)

    def read(self, source: Source) -> Iterator[Document | InputError]:
        try:
            yield from super().read(source)
        except InputError:
            raise
        except _DAMAGE as error:
            message = f"{source.path}: not a whole .xlsx workbook ({error}). Save it as one, without a password."
            raise InputError(message) from error

    def tables(self, source: Source) -> Iterator[Iterator[Row | InputError]]:
        import openpyxl

        with open_bytes(source.path) as file:
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{source.path} unpacks to over {MAX_UNPACKED_BYTES:,} bytes. Save it as CSV.")
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions that it does not keep
            load = partial(openpyxl.load_workbook, file, read_only=True, keep_links=False)
            # openpyxl gives either formulas or their values, so a workbook that has formulas is opened twice.
            with_values = cache(partial(load, data_only=True))
            for sheet in load().worksheets:
                if sheet.sheet_state == "visible":
                    yield _rows(source.path, sheet, with_values)

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        import xlsxwriter

        with event_table(documents) as table, TemporaryDirectory() as folder:
            if len(table.header) > _EXCEL_COLUMNS:
                raise InputError(f"The table has {len(table.header):,} columns, more than Excel's. Write CSV instead.")
            draft = Path(folder, "events.xlsx")  # a zip is written with seeks, which gzip does not allow
            book = xlsxwriter.Workbook(draft, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
            rows, bold = table.rows(), book.add_format({"bold": True})
            for number, first in enumerate(range(0, max(1, table.length), EXCEL_ROWS - 1), start=1):
                sheet = book.add_worksheet("events" if number == 1 else f"events {number}")
                sheet.freeze_panes(1, 0)
                sheet.autofilter(0, 0, min(table.length - first, EXCEL_ROWS - 1), len(table.header) - 1)
                for column, name in enumerate(table.header):
                    sheet.set_column(column, column, _WIDTHS.get(name, 14))
                    _write_text(sheet, 0, column, name, table.lost, bold)
                for place, row in enumerate(islice(rows, EXCEL_ROWS - 1), start=1):
                    for column, cell in enumerate(row):
                        if isinstance(cell, str):
                            _write_text(sheet, place, column, cell, table.lost)
                        elif cell is not None:
                            sheet.write(place, column, cell)
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise OSError(error) from error
            with draft.open("rb") as content:
                shutil.copyfileobj(content, file.buffer)
        return table.lost


def _rows(path: str, sheet: Any, with_values: Callable[[], Any]) -> Iterator[Row | InputError]:
    value_rows = None
    for number, cells in _numbered_rows(sheet):
        origin = f"{path}, sheet {sheet.title}, row {number}"
        if formulas := [place for place, cell in enumerate(cells) if cell.data_type == "f"]:
            value_rows = value_rows or _numbered_rows(with_values()[sheet.title])
            cells = next(values for at, values in value_rows if at == number)
            if any(cells[place].value is None and cells[place].data_type != "str" for place in formulas):
                yield InputError(f"{origin}: a formula has no stored value. Open the workbook in Excel, and save it.")
                continue
        yield Row(origin, list(map(_as_typed, cells)))


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs store too small a size
    return enumerate(sheet.iter_rows(), start=1)


def _as_typed(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str(text):
            return re.sub(r"\r\n?", "\n", _CONTROL_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text))
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number) if cell.style_array.numFmtId in _EAST_ASIAN_DATES:
            from openpyxl.utils.datetime import from_excel

            return _iso(from_excel(number, cell.parent.parent.epoch))
        case int(number) | float(number) if number == int(number):
            # The number 7 in the format 000 is shown as 007.
            return str(int(number)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
        case date() | time() as moment:
            return _iso(moment)
    return str(cell.value)


def _iso(moment: date | time) -> str:
    return str(moment.date() if isinstance(moment, datetime) and moment.time() == time() else moment)


def _write_text(sheet: Any, row: int, column: int, text: str, lost: Counter[str], *style: object) -> None:
    text = _LONE_SURROGATE.sub("\ufffd", text)
    if len(text) > _EXCEL_CHARACTERS // 2 and len(units := text.encode("utf-16-le")) > 2 * _EXCEL_CHARACTERS:
        text = units[: 2 * _EXCEL_CHARACTERS].decode("utf-16-le", "ignore")
        lost[f"ends of cells over Excel's {_EXCEL_CHARACTERS:,} characters"] += 1
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup of its own
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    elif text:
        sheet.write_string(row, column, text, *style)
