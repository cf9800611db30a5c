"""The options that shape and write predictions, which `predict` and `predict-bulk` share."""

import sys
from argparse import ArgumentParser
from collections import Counter

from event_toolkit.documents import STATUSES
from event_toolkit.formats import Format, writer_for
from event_toolkit.formats.base import known_suffixes
from event_toolkit.formats.files import suffix_of


def add_event_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--merge", action="store_true", help="give mentions of one real event one event_id, and one row in a table"
    )
    parser.add_argument(
        "--status",
        nargs="+",
        action="extend",
        default=[],
        choices=STATUSES,
        metavar="NAME",
        help=f"keep only events with these statuses: {', '.join(STATUSES)}",
    )


def results_writer(path: str, name: str | None = None) -> Format:
    """The format that is named, or that of the suffix. One that is no format's, as in `events.out`, is JSON Lines."""
    return writer_for(path if suffix_of(path) in {".xls", *known_suffixes()} else "", name)


def print_omissions(writer: Format, lost: Counter[str]) -> None:
    """Say on standard error what the output's format had no place for."""
    if lost := +lost:
        print(f"Left out, since {writer.name} has no place for them:", file=sys.stderr)
        for what, count in lost.items():
            print(f"    {what}: {count:,}", file=sys.stderr)
