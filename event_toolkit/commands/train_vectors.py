"""allennlp train-vectors TEXT... OUT"""

from argparse import ArgumentParser, Namespace
from itertools import chain
from pathlib import Path

from event_toolkit.commands.options import add_input_options, add_segmenter_options, positive, text_pipeline
from event_toolkit.cores import usable_cores
from event_toolkit.formats import read_corpus
from event_toolkit.formats.guard import check_outputs


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="input", help="raw text or any corpus")
    parser.add_argument("output", type=Path, help="a word2vec file: text, or binary if *.bin; gzipped if *.gz")
    parser.add_argument("-f", "--force", action="store_true", help="replace the output even if it holds no vectors")
    add_input_options(parser)
    parser.add_argument("--unit", choices=("words", "characters"), default="words")
    add_segmenter_options(parser)
    for flag, default, meaning in (
        ("--size", 100, "the size of a vector"),
        ("--window", 5, "how many tokens each way are context"),
        ("--min-count", 2, "rarer words get no vector"),
        ("--epochs", 10, "passes over the text"),
        ("--workers", usable_cores(), "threads; only 1 gives the same vectors each time"),
    ):
        parser.add_argument(flag, type=positive, default=default, help=f"{meaning} (default: {default})")


def run(args: Namespace) -> None:
    from event_toolkit.experiments.skip_gram import train_vectors
    from event_toolkit.modules.embedders.word2vec_files import is_vector_file

    check_outputs([args.output], [*args.inputs, args.user_dictionary], args.force or is_vector_file(args.output))
    pipeline = text_pipeline(args, args.unit)
    documents = chain.from_iterable(
        read_corpus(name, args.format, args.encoding, labelled=False, skip_bad=args.skip_bad) for name in args.inputs
    )
    count = train_vectors(
        documents, args.output, pipeline, args.size, args.window, args.min_count, args.epochs, args.workers
    )
    print(f"Wrote {count:,} vectors to {args.output}.")
