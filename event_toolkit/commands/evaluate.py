"""allennlp evaluate MODEL CORPUS: AllenNLP's own command, which only logs its scores, and then their table."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from event_toolkit.commands.models import add_device_option
from event_toolkit.commands.stock import run_stock_command
from event_toolkit.errors import InputError
from event_toolkit.formats.base import known_suffixes
from event_toolkit.formats.files import suffix_of
from event_toolkit.inference import EXPORT_SETTINGS
from event_toolkit.inference.archive_detector import cuda_device_of
from event_toolkit.scoring.tables import print_metrics
from event_toolkit.shipped import archive_path


def run_evaluate() -> None:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    add_device_option(parser)
    own, words = parser.parse_known_args()
    sys.argv[1:] = [*words, f"--cuda-device={cuda_device_of(own.device)}"]
    args, metrics = run_stock_command(_check)
    if "classification_f1" in metrics:
        print_metrics(f"Scores on {args.input_file}", metrics)
    else:  # several corpora, or another package's model
        print(json.dumps(metrics, ensure_ascii=False, indent=2))


def _check(args: Namespace) -> None:
    args.archive_file = str(archive_path(args.archive_file))
    if Path(args.archive_file, EXPORT_SETTINGS).is_file():
        raise InputError(f"{args.archive_file} is an export. Score it with `allennlp predict` and `allennlp score`.")
    tables = known_suffixes() - {".json", ".jsonl", ".ndjson", ".txt"}
    for path in (args.predictions_output_file or "").split(","):
        if suffix_of(path) in tables or path.endswith(".gz"):
            raise InputError(f"{path}: evaluate writes plain JSON Lines. `allennlp predict` writes other formats.")
