"""allennlp convert IN OUT"""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from event_toolkit.commands.options import add_input_options
from event_toolkit.commands.results import print_omissions
from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import Format, Labels, parts, scan_corpus, writer_for
from event_toolkit.formats.bad_records import listing_errors, sound
from event_toolkit.formats.base import writers
from event_toolkit.formats.files import STANDARD_STREAM, open_output
from event_toolkit.formats.guard import check_outputs
from event_toolkit.scoring.offset_check import offset_warning
from event_toolkit.tables.event_table import is_event_table
from event_toolkit.text.segments import TextPipeline


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", help="a corpus: PATH, PATH#train, PATH#ids.txt, or - for standard input")
    parser.add_argument("output", help="the file to write, or - for standard output; with --split, a folder")
    add_input_options(parser)
    parser.add_argument(
        "--to", metavar="FORMAT", help=f"the output's format: {', '.join(writers())} (default: by its suffix, or jsonl)"
    )
    parser.add_argument("-f", "--force", action="store_true", help="replace the output if it holds a corpus already")
    split = parser.add_argument_group("to split by document")
    split.add_argument("--split", action="store_true", help="write train, dev and test files into the output folder")
    split.add_argument("--shares", type=_shares, help="of train, dev and test, such as 80,10,10 (default: 509,60,64)")
    split.add_argument("--seed", type=int, help="(default: 0, which gives PATH#train, PATH#dev and PATH#test)")


def run(args: Namespace) -> None:
    if not args.split and (args.shares or args.seed is not None):
        raise InputError("--shares and --seed go with --split.")
    writer = writer_for("" if args.split else args.output, args.to)
    items = scan_corpus(args.input, args.format, args.encoding, Labels.OPTIONAL)
    documents = sound(items, skip_bad=True) if args.skip_bad else listing_errors(items)
    if args.split:
        _write_split(documents, writer, args)
    else:
        # `convert a.jsonl b.jsonl` may be two inputs, with the output forgotten.
        is_meant = args.force or args.input == STANDARD_STREAM or is_event_table(args.output)
        check_outputs([args.output], [args.input], replace=is_meant)
        _write({args.output: documents}, writer)
    # What is written no longer shows that it came from doccano, so check-data could not say this later.
    if warning := offset_warning(args.input, args.format, args.encoding, TextPipeline()):
        print(f"warning: {warning}", file=sys.stderr)


def _write_split(documents: Iterable[Document], writer: Format, args: Namespace) -> None:
    if args.output == STANDARD_STREAM or Path(args.output).is_file():
        raise InputError(f"{args.output}: --split writes several files, so name a folder.")
    shares = args.shares or parts.SHARES
    paths = {name: str(Path(args.output, name + writer.output_suffix)) for name in shares}
    check_outputs(paths.values(), [args.input])
    earlier = [path for path in paths.values() if Path(path).is_file()]
    if earlier and not args.force:
        raise InputError(
            f"{args.output} has {' and '.join(Path(path).name for path in earlier)} already, and is left as it is. "
            "Name another folder, or add --force to put the new split in their place."
        )
    split = {name: part for name, part in parts.split(list(documents), args.seed or 0, shares).items() if shares[name]}
    if empty := [name for name, part in split.items() if not part]:
        raise InputError(f"{args.input}: too few documents to split; {' and '.join(empty)} would be empty.")
    print("Documents:", ", ".join(f"{len(part):,} {name}" for name, part in split.items()), file=sys.stderr)
    outputs = {paths[name]: part for name, part in split.items()}
    _write(outputs, writer, deleting=[path for path in earlier if path not in outputs])


def _write(outputs: Mapping[str, Iterable[Document]], writer: Format, deleting: Iterable[str] = ()) -> None:
    lost: Counter[str] = Counter()
    with ExitStack() as unfinished:  # no file takes its place before all are written
        for path, documents in outputs.items():
            file = unfinished.enter_context(open_output(path))
            lost += writer.write(documents, file)
            file.flush()
        for path in deleting:
            Path(path).unlink()
    print_omissions(writer, lost)


def _shares(word: str) -> dict[str, int]:
    if not (match := re.fullmatch(r"([1-9]\d*)[,/:](\d+)[,/:](\d+)", word)):
        raise ArgumentTypeError(f"{word!r} is not three whole numbers, such as 80,10,10")
    return dict(zip(parts.SHARES, map(int, match.groups()), strict=True))
