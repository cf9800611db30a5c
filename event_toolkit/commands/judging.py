"""The gold and the predictions, as `score` and `report` read them."""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, scan_corpus
from event_toolkit.formats.chosen_types import with_only_types
from event_toolkit.formats.parts import path_and_part


def add_predicted_options(parser: ArgumentParser) -> None:
    parser.add_argument("--types", nargs="+", metavar="TYPE", help="judge only these, as when the gold has no others")
    parser.add_argument("--predicted-from", metavar="FORMAT", help="the predictions' format (default: recognised)")
    parser.add_argument("--predicted-encoding", default="utf-8", help="the predictions' encoding (default: utf-8)")


def read_gold(args: Namespace) -> Iterator[Document]:
    has_events = False
    gold = read_corpus(args.gold, args.format, args.encoding, skip_bad=args.skip_bad)
    for document in with_only_types(gold, args.types, args.gold) if args.types else gold:
        has_events = has_events or bool(document.events)
        yield document
    if not has_events:
        raise InputError(f"{args.gold}: the gold has no events, so there is nothing to score against.")


def read_predictions(args: Namespace) -> Iterator[Document]:
    """A bad prediction is never skipped, since that would flatter the score. That of a skipped gold record is."""
    texts, skipped = _sound_gold(args)
    for document in _all_predictions(args):
        if skipped and document.text not in texts:
            skipped -= 1
        else:
            yield document


def _sound_gold(args: Namespace) -> tuple[set[str], int]:
    """With --skip-bad, the texts of the gold that is kept, and the count of what is not. A stream is not read again."""
    path = Path(path_and_part(args.gold)[0])
    if not args.skip_bad or not (path.is_file() or path.is_dir()):
        return set(), 0
    items = scan_corpus(args.gold, args.format, args.encoding)
    texts = Counter(item.text if isinstance(item, Document) else None for item in items)
    return {text for text in texts if text is not None}, texts[None]


def _all_predictions(args: Namespace) -> Iterator[Document]:
    try:
        yield from read_corpus(args.predicted, args.predicted_from, args.predicted_encoding)
    except InputError as error:  # its advice names the gold's options
        raise InputError(re.sub(r"(?<=\s)--(from|encoding)\b", r"--predicted-\1", str(error))) from error
