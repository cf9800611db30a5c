"""A table with an article in each row, as documents: its header, its text columns, its ids and its dates."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple, cast

from event_toolkit.documents import Document, Record
from event_toolkit.errors import InputError
from event_toolkit.formats import Format, Labels, Source
from event_toolkit.postprocessing.document_dates import iso_date

#: The header is looked for in this many rows, not counting empty ones.
HEADER_ROWS = 20

_BODY_NAMES = {"content", "body", "sentence", "正文", "内容", "內容", "文本"}
_TITLE_NAMES = {"title", "headline", "标题", "標題"}
_DATE_NAMES = ("date", "日期")
# A day is needed to resolve times, but a year, a month or a word such as 未知 is no mistake.
_NO_DAY = re.compile(r"\D*|\d{4}(?:[-/.年]\d{1,2})?[年月]?|(?:19|20)\d\d(?:0[1-9]|1[0-2])|[A-Za-z]+\.? \d{4}")


class Row(NamedTuple):
    origin: str
    cells: Sequence[Any]

    def width(self) -> int:
        """The number of cells up to the last that is not blank."""
        filled = (place for place in range(len(self.cells), 0, -1) if not _is_blank(self.cells[place - 1]))
        return next(filled, 0)


class TableFormat(Format):
    """A subclass defines `tables`."""

    def __init__(self, text_columns: Sequence[str] = ()) -> None:
        self.text_columns = text_columns

    def tables(self, source: Source) -> Iterator[Iterator[Row | InputError]]:
        """The rows of each table in the file, with its header and whatever stands above that."""
        raise NotImplementedError

    def check_row(self, row: Row, header: list[str], text_columns: list[str]) -> None:
        """Raise ValueError if the row's cells may not lie under their names."""

    def read(self, source: Source) -> Iterator[Document | InputError]:
        refuse_as_gold(source)
        count, headless, widths = 0, [], []
        for table in self.tables(source):
            rows = (row for row in table if isinstance(row, InputError) or row.width())
            opening = list(islice(rows, HEADER_ROWS))
            if (place := header_place(opening, self.text_columns)) is None:
                headless += opening
                continue
            header = _column_names(opening[place], self.text_columns)
            columns = text_columns_of(header, self.text_columns)
            widths.append(cast(Row, opening[place]).width())
            for row in chain(opening[place + 1 :], rows):
                count += 1
                yield row if isinstance(row, InputError) else self._document(header, columns, row, count, source)
        if not widths:
            raise _no_header(source.path, headless, self.text_columns)
        yield from islice(_unread_articles(headless, max(2, min(widths))), 1)

    def _document(
        self, header: list[str], text_columns: list[str], row: Row, number: int, source: Source
    ) -> Document | InputError:
        record = dict.fromkeys(header, "") | dict(zip(header, row.cells, strict=False))
        record |= {_unnamed(place): cell for place, cell in enumerate(row.cells) if place >= len(header)}
        record = {name: cell for name, cell in record.items() if cell != "" or not _UNNAMED.fullmatch(name)}
        try:
            self.check_row(row, header, text_columns)
            document = article(record, text_columns, source)
        except ValueError as error:
            return InputError(f"{row.origin}: {error}")
        document.id, document.origin = str(number) if document.id is None else document.id, row.origin
        return document


def refuse_as_gold(source: Source) -> None:
    if source.labels is Labels.REQUIRED:
        raise InputError(f"{source.path}: this is read as texts without labels. --from names another format.")


def text_columns_of(names: Iterable[str], wanted: Sequence[str]) -> list[str]:
    """The columns that are `wanted`, or else the one that plainly holds the text. Empty if they are not all there."""
    names = list(names)
    by_folded = {name.casefold(): name for name in reversed(names)}
    if not wanted:
        bodies = [name for name in by_folded if name in _BODY_NAMES]
        wanted = bodies if len(bodies) == 1 and _TITLE_NAMES.isdisjoint(by_folded) else []
        wanted = ["text"] if "text" in by_folded else wanted
    found = [name if name in names else by_folded.get(name.strip().casefold()) for name in wanted]
    return [] if None in found else list(filter(None, found))


def header_place(rows: Sequence[Row | InputError], wanted: Sequence[str]) -> int | None:
    """The index of the first row that names the text columns, and is neither a caption nor an article."""
    sound = cast(list[Row], list(takewhile(lambda row: isinstance(row, Row), rows)))
    widths = [row.width() for row in sound]
    naming = [place for place, row in enumerate(sound) if text_columns_of(map(str.strip, map(str, row.cells)), wanted)]
    if not naming:
        return None
    first, *later = naming
    if later and widths[later[0]] > widths[first] and not any(widths[first + 1 : later[0]]):
        first = later[0]  # a caption may happen to hold a column's name
    # So may an article, as the value `text` of a column `type`.
    return None if not wanted and 1 < widths[first] <= max(widths[:first], default=0) else first


def article(record: Record, text_columns: Sequence[str], source: Source) -> Document:
    """The document of one row. All text columns but the last, such as a title, stay as columns too."""
    paragraphs = [_text(name, record[name]) for name in text_columns]
    rest = {name: cell for name, cell in record.items() if name != text_columns[-1]}
    id, date = _pop(rest, ["id"]), _date(_pop(rest, _DATE_NAMES))
    id = None if _is_blank(id) else id if type(id) in (str, int) else str(id)
    taken, extra = set(Document.KEYS), {}
    for name, cell in rest.items():
        taken.add(key := unused_name(name, taken, "source_"))
        extra[key] = cell
    return Document("\n\n".join(filter(None, paragraphs)), source.no_events(), id, extra=extra, date=date)


def unused_name(name: str, taken: Container[str], prefix: str) -> str:
    while name in taken:
        name = prefix + name
    return name


_UNNAMED = re.compile(r"column_\d+")


def _is_blank(cell: object) -> bool:
    return cell is None or not str(cell).strip()


def _unnamed(place: int) -> str:
    return f"column_{place + 1}"


def _column_names(header: Row | InputError, wanted: Sequence[str]) -> list[str]:
    assert isinstance(header, Row)
    typed = [str(cell).strip() for cell in header.cells]
    if repeated := [name for name in text_columns_of(typed, wanted) if typed.count(name) > 1]:
        raise InputError(f"{header.origin}: two columns are named {repeated[0]!r}. Rename one.")
    names: list[str] = []
    for place, name in enumerate(typed):
        names.append(f"{name}_{place + 1}" if name in names else name or _unnamed(place))
    return names


def _no_header(path: str, rows: Sequence[Row | InputError], wanted: Sequence[str]) -> InputError:
    if errors := [row for row in rows if isinstance(row, InputError)]:
        return errors[0]
    filled = ([str(cell).strip() for cell in row.cells if cell != ""] for row in rows if isinstance(row, Row))
    if not (names := max(filled, key=len, default=None)):
        return InputError(f"{path}: this table is empty.")
    problem = f"not all of {', '.join(wanted)} are columns" if wanted else "it is not plain which column holds the text"
    return InputError(
        f"{path}: {problem}. Name one or more with --text-column. The columns are: "
        f"{', '.join(name[:30] for name in names)}. If those are no names, add a header row."
    )


def _unread_articles(rows: Sequence[Row | InputError], width: int) -> Iterator[InputError]:
    """A sheet without the text columns may hold notes, but one as wide as the articles may hold more of them."""
    for row in rows:
        if isinstance(row, InputError):
            yield row
        elif row.width() >= width:
            yield InputError(f"{row.origin}: this sheet lacks the text columns. Give it their names, or hide it.")


def _text(name: str, cell: object) -> str:
    if not isinstance(cell, str | None):
        raise ValueError(f"{name} holds {str(cell)[:40]}, which is not text.")
    return cell or ""


def _pop(record: Record, names: Sequence[str]) -> Any:
    """Remove and return the first of the columns `names`, in any letter case."""
    key = next((key for name in names for key in [name, *record] if key in record and key.casefold() == name), None)
    return None if key is None else record.pop(key)


def _date(cell: object) -> str | None:
    if not (typed := "" if cell is None else str(cell).strip()) or _NO_DAY.fullmatch(typed):
        return typed or None
    if (date := iso_date(typed)) is None:
        raise ValueError(
            f"the date {typed!r} is no day, or could be several.\n"
            "Write dates as 2021-03-10, or give the column another name to keep it as it is."
        )
    return date
