"""What the commands that open a model share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path

from event_toolkit.inference import is_export, load
from event_toolkit.inference.detector import Detector


def add_detector_options(parser: ArgumentParser) -> None:
    parser.add_argument("--threshold", type=_probability, default=0.0, help="drop events that score less than this")


def import_packages(packages: Iterable[str]) -> None:
    """As AllenNLP's own commands do, with the plugins of `.allennlp_plugins`."""
    from allennlp.common.plugins import import_plugins
    from allennlp.common.util import import_module_and_submodules

    import_plugins()
    for package in packages:
        import_module_and_submodules(package)


def open_detector(model: str | Path, args: Namespace) -> Detector:
    if not is_export(model):
        import_packages(args.include_package)
    return load(model, args.threshold)


def _probability(word: str) -> float:
    if not 0 <= float(word) <= 1:
        raise ArgumentTypeError(f"{word} is not between 0 and 1")
    return float(word)
