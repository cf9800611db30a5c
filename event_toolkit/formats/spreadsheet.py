"""CSV for Excel: an event a row. It is written, but not read."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from event_toolkit.documents import Document, Event
from event_toolkit.formats.base import FORMATS, Format
from event_toolkit.formats.files import BOM
from event_toolkit.formats.omissions import all_but, counting

_HEADER = ("document", "type", "trigger", "start", "end", "score", "arguments", "context")
_CONTEXT = 40  # characters on each side of the trigger
_EXCEL_ROWS = 1_048_576

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# Excel drops the zeros of 007, rounds a long number, and takes 1-2 for a date and 1e5 for 100000.
_MANGLED_NUMBER = re.compile(r"(?!(?:0|[1-9]\d{0,10})$)\d[\d.,:/eE-]*")


@FORMATS.register("csv")
class Csv(Format):
    suffixes = (".csv",)

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        return write(documents, file)


def write(documents: Iterable[Document], file: TextIO) -> Counter[str]:
    lost: Counter[str] = Counter()
    parts = ("documents without events", "offsets of arguments", *all_but("ids", "text regions", "arguments", "scores"))
    file.write(BOM)  # without it, Excel reads the locale's encoding
    writer = csv.writer(file)
    writer.writerow(_HEADER)
    rows = 1
    for number, document in enumerate(counting(documents, lost, *parts), start=1):
        name = str(number if document.id is None else document.id)
        writer.writerows(_row(name, document.text, event) for event in document.events)
        rows += len(document.events)
    lost["rows past Excel's last, which are written but which it does not show"] = max(0, rows - _EXCEL_ROWS)
    return lost


def is_event_table(path: str) -> bool:
    """Whether a file is a table that `write` wrote, and so no corpus."""
    if not Path(path).is_file():
        return False
    with open(path, "rb") as file:
        return file.readline(1000).startswith(f"{BOM}{','.join(_HEADER)}".encode())


def _row(name: str, text: str, event: Event) -> list[object]:
    start, end = event.trigger.start, event.trigger.end
    arguments = " | ".join(f"{argument.role}: {argument.text}" for argument in event.arguments)
    context = f"{text[max(0, start - _CONTEXT) : start]}【{event.trigger.text}】{text[end : end + _CONTEXT]}"
    cells = (name, event.type, event.trigger.text, start, end, event.score, arguments, " ".join(context.split()))
    return [as_text(cell) if isinstance(cell, str) else cell for cell in cells]


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) or _MANGLED_NUMBER.fullmatch(cell) else cell
