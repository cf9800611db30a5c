"""allennlp adapt MODEL -s DIR --train CORPUS"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from event_toolkit.commands.models import import_packages
from event_toolkit.commands.stock import quieten_allennlp
from event_toolkit.errors import InputError
from event_toolkit.inference import is_export


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="the archive to start from")
    parser.add_argument("-s", "--serialization-dir", type=Path, required=True, help="a new folder for the run")
    parser.add_argument("--train", required=True, help="the new corpus, which may have new types and roles")
    parser.add_argument("--dev", help="a corpus on which to choose the epoch (default: the last is kept)")
    parser.add_argument("--test", help="a corpus to report on")
    parser.add_argument("-o", "--overrides", default="", help="JSON that overrides the archive's config")
    parser.add_argument("-r", "--recover", action="store_true", help="resume a killed run")


def run(args: Namespace) -> None:
    if is_export(args.model):
        raise InputError(f"{args.model} is an export, which cannot be trained. Name the model's archive.")
    from allennlp.commands.train import train_model

    from event_toolkit.experiments.adaptation import adapted_config

    quieten_allennlp()
    import_packages(args.include_package)
    config = adapted_config(args.model, args.train, args.dev, args.test, args.overrides)
    train_model(config, args.serialization_dir, recover=args.recover, include_package=args.include_package)
