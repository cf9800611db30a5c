"""allennlp score GOLD PREDICTED"""

import json
from argparse import ArgumentParser, Namespace

from event_toolkit.commands.judging import add_predicted_options, read_gold, read_predictions
from event_toolkit.commands.options import add_input_options
from event_toolkit.documents import Record
from event_toolkit.plurals import counted
from event_toolkit.scoring.corpus_scores import score
from event_toolkit.scoring.tables import percent, print_table, row_label

_MATCHES = {"exact": "Exact match", "partial": "Partial overlap of triggers (not comparable with exact match)"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", help="a corpus: PATH, PATH#test or PATH#ids.txt; --from and --encoding describe it")
    parser.add_argument("predicted", help="the same documents with a system's events, or - for standard input")
    add_input_options(parser)
    add_predicted_options(parser)
    parser.add_argument("--match", choices=_MATCHES, default="exact", help="how triggers must agree (default: exact)")
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")


def run(args: Namespace) -> None:
    scores = score(read_gold(args), read_predictions(args), args.match)
    result = scores.to_dict()
    if args.json:
        print(json.dumps(result, ensure_ascii=False, indent=2))
    else:
        header = ("", "Precision", "Recall", "F1", "95% interval", "Correct", "Predicted", "Gold")
        rows = ([row_label(name), *_cells(row)] for name, row in result["scores"].items())
        print_table(f"{_MATCHES[args.match]}, {counted(scores.documents, 'document')}", header, rows)


def _cells(row: Record) -> list[object]:
    shares = (percent(row[figure]) for figure in ("precision", "recall", "f1"))
    return [*shares, "-".join(map(percent, row["f1_interval"])), row["correct"], row["predicted"], row["gold"]]
