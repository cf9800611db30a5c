"""allennlp predict MODEL FILE"""

import gc
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TextIO

from tqdm import tqdm

from event_toolkit.commands.models import add_detector_options, open_detector
from event_toolkit.commands.options import add_input_options, positive
from event_toolkit.commands.results import add_event_options, print_omissions, results_writer
from event_toolkit.commands.stock import run_stock_command
from event_toolkit.documents import Document
from event_toolkit.errors import ForeignModelError, InputError
from event_toolkit.formats import check_corpus, read_corpus
from event_toolkit.formats.files import STANDARD_STREAM, open_output
from event_toolkit.formats.guard import check_outputs
from event_toolkit.formats.parts import path_and_part
from event_toolkit.inference.batching import chunks, with_pauses
from event_toolkit.inference.detector import Detector
from event_toolkit.postprocessing import postprocess


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", help="zh-news, a model archive or an export")
    parser.add_argument(
        "input", help="lines of text, a table, a folder of .txt files, any corpus, or - for standard input"
    )
    parser.add_argument("--output-file", default=STANDARD_STREAM, help="where to write (default: standard output)")
    parser.add_argument("--to", metavar="FORMAT", help="the output's format (default: by its suffix, or jsonl)")
    add_input_options(parser)
    add_detector_options(parser)
    add_event_options(parser)
    parser.add_argument("--batch-size", type=positive, help="the most sentences in a batch (default: by their length)")
    parser.add_argument("--silent", action="store_true", help="show no progress")
    parser.add_argument("--file-friendly-logging", action="store_true", help="show progress even in a log file")
    archive = parser.add_argument_group("for archives")
    archive.add_argument("--weights-file", help="weights to use instead of the archive's")
    archive.add_argument("-o", "--overrides", default="", help="JSON that overrides the archive's config")
    archive.add_argument("--use-dataset-reader", action="store_true", help="read the input as the model's reader does")
    stock = parser.add_argument_group("to run AllenNLP's own predict instead")
    stock.add_argument("--predictor", help="a registered predictor")
    for flag in ("--predictor-args", "--dataset-reader-choice", "--multitask-head"):
        stock.add_argument(flag, help=SUPPRESS)


def run(args: Namespace) -> None:
    path = path_and_part(args.input)[0]
    check_outputs([args.output_file], [args.input, args.model, args.weights_file])
    if path != STANDARD_STREAM and not os.path.exists(path):
        raise InputError(f"{path}: no such file or folder.")
    is_stock = args.predictor and not (args.predictor == "events" and args.use_dataset_reader)
    if is_stock or (detector := _load(args)) is None:
        run_stock_command()
        return
    if args.status and not detector.decoder.statuses:
        raise InputError(f"{args.model} gives no status to choose by. Use a model that was trained on statuses.")
    detector.batch_size = args.batch_size
    if args.use_dataset_reader and (reader := getattr(detector, "reader", None)):
        args.format, args.encoding, args.skip_bad = reader.format, reader.encoding, reader.skip_bad
    gc.freeze()  # or each full collection walks all of torch and the vocabulary
    sys.setswitchinterval(0.0003)  # torch's threads need the interpreter lock after each operation
    writer = results_writer(args.output_file, args.to)
    is_stored = path != STANDARD_STREAM and (os.path.isfile(path) or os.path.isdir(path))
    if is_stored and not args.skip_bad:
        check_corpus(args.input, args.format, args.encoding, labelled=False)
    documents = read_corpus(args.input, args.format, args.encoding, labelled=False, skip_bad=args.skip_bad)
    errors: list[InputError] = []
    with open_output(args.output_file) as file:
        predicted = _predicted(detector, _until_error(documents, errors), file, is_stored, args)
        lost = writer.write((postprocess(document, args.merge, args.status) for document in predicted), file)
        if errors:  # only now, so that a stream has had the results of all good lines, in any format
            raise errors[0]
    print_omissions(writer, lost)


def _until_error(documents: Iterator[Document], errors: list[InputError]) -> Iterator[Document]:
    try:
        yield from documents
    except InputError as error:
        errors.append(error)


def _predicted(
    detector: Detector, documents: Iterator[Document], file: TextIO, is_stored: bool, args: Namespace
) -> Iterator[Document]:
    hidden = args.silent or file.isatty() or (False if args.file_friendly_logging else None)
    with tqdm(unit=" documents", disable=hidden, delay=1) as progress:
        for chunk in detector.pipe_chunks(chunks(documents if is_stored else with_pauses(documents))):
            yield from chunk
            file.flush()
            progress.update(len(chunk))


def _load(args: Namespace) -> Detector | None:
    """None for another package's model."""
    try:
        return open_detector(args.model, args)
    except ForeignModelError:
        return None
