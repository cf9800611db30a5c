"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from event_toolkit.formats.base import readers
from event_toolkit.formats.files import read_lines
from event_toolkit.text.segmenters import SEGMENTERS, segmenter_named
from event_toolkit.text.segments import TextPipeline


def add_input_options(parser: ArgumentParser) -> None:
    # No `choices`, since --include-package adds formats after the arguments are parsed.
    parser.add_argument(
        "--from",
        dest="format",
        metavar="FORMAT",
        help=f"the input's format: {', '.join(readers())} (default: recognised)",
    )
    parser.add_argument("--encoding", default="utf-8", help="the input's encoding, such as gb18030 (default: utf-8)")
    parser.add_argument(
        "--text-column", nargs="+", metavar="NAME", help="the columns of a table, or keys of JSON, that hold the text"
    )
    parser.add_argument("--skip-bad", action="store_true", help="leave out bad records and count them, and go on")


def add_segmenter_options(parser: ArgumentParser) -> None:
    parser.add_argument("--segmenter", choices=SEGMENTERS, default="rjieba", help="as in a config (default: rjieba)")
    parser.add_argument("--user-dictionary", metavar="FILE", help="words for the segmenter, in jieba's format")


def text_pipeline(args: Namespace, unit: str = "words") -> TextPipeline:
    words = "".join(f"{line.text}\n" for line in read_lines(args.user_dictionary)) if args.user_dictionary else ""
    segmenter_named(args.segmenter, words)  # a bad setting is not a fault of the data
    return TextPipeline(unit, args.segmenter, words)


def positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        raise ArgumentTypeError(f"{word!r} is not a whole number above 0")
    return int(word)
