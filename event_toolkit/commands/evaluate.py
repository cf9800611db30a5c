"""allennlp evaluate MODEL CORPUS: AllenNLP's own command, which only logs its scores, and then their table."""

import json

from event_toolkit.commands.stock import run_stock_command
from event_toolkit.scoring.tables import print_metrics


def run_evaluate() -> None:
    args, metrics = run_stock_command()
    if "classification_f1" in metrics:
        print_metrics(f"Scores on {args.input_file}", metrics)
    else:  # several corpora, or another package's model
        print(json.dumps(metrics, ensure_ascii=False, indent=2))
