"""What the commands that open a model share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup
from collections.abc import Iterable
from pathlib import Path

from event_toolkit.inference import is_export, load
from event_toolkit.inference.detector import Detector
from event_toolkit.registry import import_package


def add_detector_options(parser: ArgumentParser) -> None:
    """The options that `open_detector` reads."""
    parser.add_argument("--threshold", type=_probability, default=0.0, help="drop events that score less than this")
    add_device_option(parser)


def add_device_option(parser: ArgumentParser | _ArgumentGroup) -> None:
    """The one way to say where a model runs."""
    parser.add_argument("--device", "--cuda-device", help="cpu, cuda or cuda:N, for an archive (default: a GPU if any)")


def import_packages(packages: Iterable[str]) -> None:
    """As AllenNLP's own commands do, with the plugins of `.allennlp_plugins`."""
    from allennlp.common.plugins import import_plugins

    import_plugins()
    for package in packages:
        import_package(package)


def open_detector(model: str | Path, args: Namespace) -> Detector:
    """`event_toolkit.load` with a command's options."""
    if not is_export(model):
        import_packages(args.include_package)
    options = {name: getattr(args, name) for name in ("overrides", "weights_file") if name in args}
    return load(model, args.threshold, args.device, **options)


def _probability(word: str) -> float:
    if not 0 <= float(word) <= 1:
        raise ArgumentTypeError(f"{word} is not between 0 and 1")
    return float(word)
