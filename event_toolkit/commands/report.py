"""allennlp report GOLD --model MODEL, or --predicted FILE"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace

from event_toolkit.commands.judging import add_predicted_options, read_gold, read_predictions
from event_toolkit.commands.models import add_detector_options, open_detector
from event_toolkit.commands.options import add_input_options
from event_toolkit.documents import Document
from event_toolkit.formats import read_corpus
from event_toolkit.formats.files import open_output
from event_toolkit.formats.guard import check_outputs
from event_toolkit.plurals import counted
from event_toolkit.scoring.pairing import paired
from event_toolkit.web.report import write_report


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", help="a corpus: PATH, PATH#test or PATH#ids.txt")
    system = parser.add_mutually_exclusive_group(required=True)
    system.add_argument("--model", help="zh-news, a model archive or an export, to run on the gold's texts")
    system.add_argument("--predicted", help="the same documents with a system's events, or - for standard input")
    parser.add_argument("--train", help="the training corpus, which tells seen triggers from unseen ones")
    parser.add_argument("--output-file", default="report.html", help="where to write (default: %(default)s)")
    parser.add_argument("--coarse-types", action="store_true", help="compare types only up to their first dot")
    add_input_options(parser)
    add_predicted_options(parser)
    add_detector_options(parser)


def run(args: Namespace) -> None:
    named = {"Gold": args.gold, "Model": args.model, "Predictions": args.predicted, "Training data": args.train}
    heading = {label: name for label, name in named.items() if name is not None}
    check_outputs([args.output_file], heading.values())
    if args.threshold:
        heading["Threshold"] = str(args.threshold)
    if args.coarse_types or args.types:
        heading["Types"] = ", ".join([*(["coarse"] if args.coarse_types else []), *(args.types or [])])
    training = None
    if args.train is not None:
        training = read_corpus(args.train, args.format, args.encoding, skip_bad=args.skip_bad)
    with open_output(args.output_file) as file:
        documents = write_report(file, _pairs(args), training, heading)
    print(f"Wrote the report on {counted(documents, 'document')} to {args.output_file}.", file=sys.stderr)


def _pairs(args: Namespace) -> Iterator[tuple[Document, Document]]:
    if args.model is None:
        pairs = paired(read_gold(args), read_predictions(args))
    else:
        corpus = list(read_gold(args))  # so that a fault in it is found before the model runs
        pairs = zip(corpus, open_detector(args.model, args).pipe(corpus), strict=True)
    for gold, predicted in pairs:
        found = _above(args.threshold, predicted) if args.threshold else predicted
        yield (gold.with_coarse_types(), found.with_coarse_types()) if args.coarse_types else (gold, found)


def _above(threshold: float, document: Document) -> Document:
    return replace(document, events=[each for each in document.events if each.score is None or each.score >= threshold])
