"""The table of events that CSV, XLSX and DataFrames share: a row for each real event, and a column for each role."""

import json
import math
import pickle
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from event_toolkit.documents import Document, Record
from event_toolkit.formats.files import ZIP_ERRORS, open_bytes
from event_toolkit.formats.omissions import counting
from event_toolkit.tables.articles import unused_name

COLUMNS = (
    *("document", "type", "trigger", "start", "end", "score", "arguments", "context"),
    *("status", "event_date", "mentions", "sentence", "date"),
)
DATE_COLUMNS = ("event_date", "date")
EXCEL_ROWS = 1_048_576

_CONTEXT = 40  # characters on each side of the trigger
_SEPARATOR = " | "
_LEFT_OUT = ("documents without events", "offsets of arguments", "scores of arguments", "entities")
_EXACT_NUMBERS = 10**11  # Excel shows longer ones rounded


class EventTable:
    """The rows wait in a file, since the columns are known only after the last document."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.length = 0
        #: What the table has no place for.
        self.lost: Counter[str] = Counter()
        self._spool = spool
        self._keys: Record = {}
        self._roles: Record = {}

    def add(self, document: Document, number: int) -> None:
        """Add the rows of the `number`th document."""
        from event_toolkit.postprocessing.pooling import real_events
        from event_toolkit.postprocessing.sentence_spans import SentenceSpans

        own = {key: _plain(value) for key, value in document.extra.items()}
        self._keys |= dict.fromkeys(own)
        sentences, rows = SentenceSpans(document), []
        for event in real_events(document):
            text, start, end = document.text, event.main.trigger.start, event.main.trigger.end
            context = f"{text[max(0, start - _CONTEXT) : start]}【{text[start:end]}】{text[end : end + _CONTEXT]}"
            cells = [
                *(str(number if document.id is None else document.id), event.main.type, text[start:end], start, end),
                _plain(event.score),
                _SEPARATOR.join(f"{argument.role}: {argument.text}" for argument in event.arguments),
                " ".join(context.split()),
                *(event.main.status, _SEPARATOR.join(event.dates) or None, len(event.mentions)),
                " ".join(text[slice(*sentences.around(event.main.trigger))].split()),
                document.date,
            ]
            roles = {role: _SEPARATOR.join(texts) for role, texts in event.texts_by_role().items()}
            self._roles |= dict.fromkeys(roles)
            rows.append((cells, roles))
        self.length += len(rows)
        self.lost["triggers of further mentions of an event"] += len(document.events) - len(rows)
        if rows:
            pickle.dump((own, rows), self._spool)

    @property
    def header(self) -> list[str]:
        """Our columns, the user's, then the roles. Where names clash, the later one gets a prefix."""
        names = list(COLUMNS)
        for prefix, more in (("source_", list(self._keys)), ("role_", sorted(self._roles))):
            for name in more:
                names.append(unused_name(name, names, prefix))
        return names

    def rows(self) -> Iterator[list[object]]:
        """Each row's cells under `header`. An empty cell is None."""
        end, all_roles = self._spool.seek(0, 2), sorted(self._roles)
        self._spool.seek(0)
        while self._spool.tell() < end:
            own, rows = pickle.load(self._spool)
            for cells, roles in rows:
                yield [*cells, *map(own.get, self._keys), *map(roles.get, all_roles)]


@contextmanager
def event_table(documents: Iterable[Document]) -> Iterator[EventTable]:
    """The table of all the documents' events."""
    with TemporaryFile() as spool:
        table = EventTable(spool)
        for number, document in enumerate(counting(documents, table.lost, *_LEFT_OUT, "other keys of events"), start=1):
            table.add(document, number)
        yield table


def is_event_table(path: str) -> bool:
    """Whether a file is a table of events, and so no corpus."""
    if not Path(path).is_file():
        return False
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as book:
                names = re.findall(rb"<t>(\w+)</t>", book.open("xl/worksheets/sheet1.xml").read(100_000))
        else:
            with open_bytes(path) as file:
                names = re.findall(rb"\w+", file.readline(1000))
    except (KeyError, *ZIP_ERRORS):
        return False
    return [name.decode() for name in names[:8]] == list(COLUMNS[:8])


def _plain(value: object) -> object:
    """A value of any JSON type, as a cell."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, int) and abs(value) >= _EXACT_NUMBERS:
        return str(value)
    return value if isinstance(value, str | int | float | None) else json.dumps(value, ensure_ascii=False, default=str)
