"""Read any corpus by its name: recognise the format, verify the spans, take the named part."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import parts
from event_toolkit.formats.bad_records import raise_all, sound
from event_toolkit.formats.base import Format, reader_named
from event_toolkit.formats.files import STANDARD_STREAM
from event_toolkit.formats.recognition import recognise
from event_toolkit.formats.source import Labels, Source


def read_corpus(
    name: str | Path,
    format: str | Format | None = None,
    encoding: str = "utf-8",
    labelled: bool = True,
    skip_bad: bool = False,
) -> Iterator[Document]:
    """Stream the documents of `PATH`, `PATH#PART` or `-`.

    With `labelled=False` the documents are for prediction, so they need no sound events, and there may be none.
    A bad record raises InputError. With `skip_bad` it is left out, and the count is reported on standard error.
    """
    return sound(scan_corpus(name, format, encoding, _labels(labelled)), skip_bad)


def check_corpus(
    name: str | Path, format: str | Format | None = None, encoding: str = "utf-8", labelled: bool = True
) -> None:
    """Read a whole corpus, and raise one InputError that lists its bad records. This uses up a stream."""
    raise_all(scan_corpus(name, format, encoding, _labels(labelled)))


def scan_corpus(
    name: str | Path, format: str | Format | None = None, encoding: str = "utf-8", labels: Labels = Labels.REQUIRED
) -> Iterator[Document | InputError]:
    """As `read_corpus`, but yield one error for each bad record. A fault that reading cannot go on after is raised."""
    path, part = parts.path_and_part(str(name))
    reader = reader_named(format) if isinstance(format, str) else format
    if path != STANDARD_STREAM and not Path(path).exists():
        raise InputError(f"{path}: no such file or folder.")
    source = Source(path, encoding, labels)
    items = map(_verified, (reader or recognise(source)).read(source))
    selected = items if part is None else _part_of(list(items), part)
    if (first := next(selected, None)) is not None:
        yield from chain([first], selected)
    elif labels is not Labels.IGNORED:
        raise InputError(f"{name}: there are no documents here.")


def _labels(labelled: bool) -> Labels:
    return Labels.REQUIRED if labelled else Labels.IGNORED


def _part_of(whole: list[Document | InputError], part: str) -> Iterator[Document | InputError]:
    """The faults come first, since a faulty document would otherwise be reported as missing from a list of ids."""
    yield from (item for item in whole if isinstance(item, InputError))
    yield from parts.select([item for item in whole if isinstance(item, Document)], part)


def _verified(item: Document | InputError) -> Document | InputError:
    if isinstance(item, Document) and (faults := list(item.faults())):
        return InputError(f"{item.origin}: {' Also, '.join(faults)}")
    return item
