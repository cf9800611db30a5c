"""allennlp convert IN OUT"""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from event_toolkit.commands.options import add_input_options
from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import parts
from event_toolkit.formats.corpus import raising, scan_corpus
from event_toolkit.formats.files import STANDARD_STREAM, open_output
from event_toolkit.formats.guard import check_outputs
from event_toolkit.formats.labels import Labels
from event_toolkit.formats.spreadsheet import is_event_table
from event_toolkit.formats.writers import WRITERS, format_for


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", help="a corpus: PATH, PATH#train, PATH#ids.txt, or - for standard input")
    parser.add_argument("output", help="the file to write, or - for standard output; with --split, a folder")
    add_input_options(parser)
    parser.add_argument("--to", choices=WRITERS, help="the output's format (default: by its suffix, or jsonl)")
    parser.add_argument("-f", "--force", action="store_true", help="replace the output if it holds a corpus already")
    split = parser.add_argument_group("to split by document")
    split.add_argument("--split", action="store_true", help="write train, dev and test files into the output folder")
    split.add_argument("--shares", type=_shares, help="of train, dev and test, such as 80,10,10 (default: 509,60,64)")
    split.add_argument("--seed", type=int, help="(default: 0, which gives PATH#train, PATH#dev and PATH#test)")


def run(args: Namespace) -> None:
    if not args.split and (args.shares or args.seed is not None):
        raise InputError("--shares and --seed go with --split.")
    format = args.to or ("jsonl" if args.split else format_for(args.output))
    documents = raising(scan_corpus(args.input, args.format, args.encoding, Labels.OPTIONAL))
    outputs = _split(list(documents), WRITERS[format].suffix, args) if args.split else {args.output: documents}
    is_meant = args.force or args.split or args.input == STANDARD_STREAM or is_event_table(args.output)
    check_outputs(outputs, [args.input], replace=is_meant)
    lost: Counter[str] = Counter()
    with ExitStack() as unfinished:  # no file takes its place before all are written
        for path, part in outputs.items():
            file = unfinished.enter_context(open_output(path))
            lost += WRITERS[format].write(part, file)
            file.flush()
    if lost:
        print(f"Left out, since {format} has no place for them:", file=sys.stderr)
        for what, count in lost.items():
            print(f"{count:>10,} {what}", file=sys.stderr)


def _split(documents: list[Document], suffix: str, args: Namespace) -> dict[str, Iterable[Document]]:
    if args.output == STANDARD_STREAM or Path(args.output).is_file():
        raise InputError(f"{args.output}: --split writes several files, so name a folder.")
    shares = args.shares or parts.SHARES
    split = {name: part for name, part in parts.split(documents, args.seed or 0, shares).items() if shares[name]}
    if empty := [name for name, part in split.items() if not part]:
        raise InputError(f"{args.input}: too few documents to split; {' and '.join(empty)} would be empty.")
    print("Documents:", ", ".join(f"{len(part):,} {name}" for name, part in split.items()), file=sys.stderr)
    return {str(Path(args.output, name + suffix)): part for name, part in split.items()}


def _shares(word: str) -> dict[str, int]:
    if not (match := re.fullmatch(r"([1-9]\d*)[,/:](\d+)[,/:](\d+)", word)):
        raise ArgumentTypeError(f"{word!r} is not three whole numbers, such as 80,10,10")
    return dict(zip(parts.SHARES, map(int, match.groups()), strict=True))
