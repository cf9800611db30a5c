"""allennlp adapt MODEL -s DIR --train CORPUS"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from event_toolkit.commands.models import import_packages


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="zh-news, or an archive to start from")
    parser.add_argument("-s", "--serialization-dir", type=Path, required=True, help="a new folder for the run")
    parser.add_argument("--train", required=True, help="the new corpus, which may have new types and roles")
    parser.add_argument("--dev", help="a corpus on which to choose the epoch (default: the last is kept)")
    parser.add_argument("--test", help="a corpus to report on")
    parser.add_argument(
        "--keep-types",
        action=BooleanOptionalAction,
        help="go on finding the old types that the corpus lacks (default: for zh-news)",
    )
    parser.add_argument("-o", "--overrides", default="", help="JSON that overrides the archive's config")
    parser.add_argument("--skip-bad", action="store_true", help="leave out bad records and count them, and go on")
    parser.add_argument("-r", "--recover", action="store_true", help="resume a killed run")


def run(args: Namespace) -> None:
    from event_toolkit.experiments.adaptation import adapted_config
    from event_toolkit.experiments.training_run import run_training

    import_packages(args.include_package)
    config = adapted_config(args.model, args.train, args.dev, args.test, args.overrides, args.skip_bad, args.keep_types)
    run_training(config, args.serialization_dir, args.recover, packages=args.include_package)
