"""The gold and the predictions, as `score` and `report` read them."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus


def add_predicted_options(parser: ArgumentParser) -> None:
    parser.add_argument("--predicted-from", metavar="FORMAT", help="the predictions' format (default: recognised)")
    parser.add_argument("--predicted-encoding", default="utf-8", help="the predictions' encoding (default: utf-8)")


def read_gold(args: Namespace) -> Iterator[Document]:
    has_events = False
    for document in read_corpus(args.gold, args.format, args.encoding, skip_bad=args.skip_bad):
        has_events = has_events or bool(document.events)
        yield document
    if not has_events:
        raise InputError(f"{args.gold}: the gold has no events, so there is nothing to score against.")


def read_predictions(args: Namespace) -> Iterator[Document]:
    try:
        yield from read_corpus(args.predicted, args.predicted_from, args.predicted_encoding, skip_bad=args.skip_bad)
    except InputError as error:  # its advice names the gold's options
        raise InputError(re.sub(r"(?<=\s)--(from|encoding)\b", r"--predicted-\1", str(error))) from error
