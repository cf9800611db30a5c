"""What every command does about bad records: stop at the first, list them all, or leave them out and count them."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats.source import raising

MAX_LISTED = 20

Items = Iterable[Document | InputError]


def sound(items: Items, skip_bad: bool) -> Iterator[Document]:
    """The documents. An error is raised, or with `skip_bad` counted. If every record is bad, that is an error too."""
    return _skipping(items) if skip_bad else raising(items)


def raise_all(items: Items) -> None:
    """Go through all items, and raise one error that lists those that are errors."""
    for _ in listing_errors(items):
        pass


def listing_errors(items: Items) -> Iterator[Document]:
    """The documents up to the first error. Then read to the end, and raise one error that lists them all."""
    errors = _Errors()
    try:
        for item in items:
            if isinstance(item, InputError):
                errors.add(item)
            elif not errors.count:
                yield item
    except InputError as error:
        if not errors.count:
            raise
        raise InputError(f"{errors}\n{error}") from error
    if errors.count:
        raise InputError(f"{errors}\nCorrect what is listed, or add --skip-bad to go on without it.")


def _skipping(items: Items) -> Iterator[Document]:
    errors, any_sound = _Errors(), False
    for item in items:
        if isinstance(item, InputError):
            errors.add(item)
        else:
            any_sound = True
            yield item
    if errors.count and not any_sound:
        raise InputError(f"{errors}\nEvery record is bad, so nothing is left.")
    if errors.count:
        noun = "record or span" if errors.count == 1 else "records or spans"
        _report_once(f"Left out {errors.count:,} bad {noun}:\n{errors}")


class _Errors:
    """A count of errors, and the first of them."""

    def __init__(self) -> None:
        self.count = 0
        self._first: list[str] = []

    def add(self, error: InputError) -> None:
        self.count += 1
        if self.count <= MAX_LISTED:
            self._first.append(str(error))

    def __str__(self) -> str:
        # An error's later lines give advice, which is shown once.
        lines = list(dict.fromkeys(line for error in self._first for line in error.split("\n")))
        more = [f"... and {self.count - MAX_LISTED:,} more."] if self.count > MAX_LISTED else []
        return "\n".join(lines + more)


@cache
def _report_once(message: str) -> None:
    """Training may read a corpus in every epoch."""
    print(message, file=sys.stderr)
