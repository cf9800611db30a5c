"""allennlp export MODEL DIR"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from event_toolkit.commands.models import import_packages
from event_toolkit.scoring.tables import percent


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="a model archive")
    parser.add_argument("folder", type=Path, help="a new folder")
    parser.add_argument("--int8", action="store_true", help="faster, but scores vary slightly with the batch")
    parser.add_argument("--data", help="a labelled corpus to check the export on (default: the model's dev data)")


def run(args: Namespace) -> None:
    from event_toolkit.inference.exporting import export

    import_packages(args.include_package)
    check = export(args.model, args.folder, args.data, args.int8)
    print(f"Wrote {args.folder}.")
    if check is None:
        print("It agrees with the archive on random sentences. To compare real events too, name --data.")
    elif args.int8:
        before, after = check.archive.classification.f1, check.export.classification.f1
        print(f"int8 changes {check.changed_documents:,} of the {check.documents:,} documents of {check.corpus}.")
        print(f"Classification F1 goes from {percent(before)} to {percent(after)} ({100 * (after - before):+.1f}).")
    else:
        print(f"It finds the same events as the archive in all {check.documents:,} documents of {check.corpus}.")
