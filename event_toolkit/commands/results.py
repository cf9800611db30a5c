"""The options that shape and write predictions, which `predict` and `predict-bulk` share."""

import sys
from argparse import ArgumentParser
from collections import Counter

from event_toolkit.documents import STATUSES
from event_toolkit.formats import Format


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


def print_omissions(writer: Format, lost: Counter[str]) -> None:
    """Say on standard error what the output's format had no place for."""
    if lost := +lost:
        print(f"Left out, since {writer.name} has no place for them:", file=sys.stderr)
        for what, count in lost.items():
            print(f"    {what}: {count:,}", file=sys.stderr)
