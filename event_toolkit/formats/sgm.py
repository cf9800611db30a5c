"""ACE's source text. It is not XML: offsets count what is left once the tags are deleted, entities as written."""

import re
from datetime import date
from pathlib import Path

from event_toolkit.documents import Document
from event_toolkit.formats.files import read_lines

_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*)(?:\s(?:\"[^\"]*\"|[^<>\"])*|\s[^<>]*|/)?>")
_DATE = re.compile(r"<DATETIME>\s*(\d{4})[-/]?(\d\d)[-/]?(\d\d)", re.IGNORECASE)
_HEADER = {"DOCID", "DOCNO", "DOCTYPE", "DATETIME", "ENDTIME", "POSTER", "POSTDATE", "SPEAKER"}


def read(path: Path, encoding: str) -> Document:
    markup = "".join(line.text + "\n" for line in read_lines(path, encoding))
    pieces = _TAG.split(markup)  # text, then a slash, a name and text for each tag
    texts = pieces[::3]
    in_header = [
        False,
        *(not slash and name.upper() in _HEADER for slash, name in zip(pieces[1::3], pieces[2::3], strict=True)),
    ]
    regions, start = [], 0
    for text, hidden in zip(texts, in_header, strict=True):
        if text.strip() and not hidden:
            regions.append((start, start + len(text)))
        start += len(text)
    return Document("".join(texts), id=path.stem, text_regions=regions, origin=str(path), date=_date(markup))


def _date(markup: str) -> str | None:
    """Only a date with the year first is plain: 10/01/2000 may be in October or in January."""
    match = _DATE.search(markup)
    try:
        return date(*map(int, match.groups())).isoformat() if match else None
    except ValueError:
        return None
