"""allennlp compare CONFIG... --seeds 3"""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from event_toolkit.commands.models import import_packages
from event_toolkit.commands.options import positive
from event_toolkit.errors import InputError

if TYPE_CHECKING:
    from event_toolkit.experiments.planning import System


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("configs", nargs="+", metavar="config", help="a jsonnet file; CONFIG:N gives it N seeds")
    parser.add_argument(
        "-s", "--serialization-dir", type=Path, default=Path("runs/compare"), help="default: runs/compare"
    )
    parser.add_argument("--seeds", type=positive, default=3, help="runs of each config (default: 3)")
    parser.add_argument(
        "--vary",
        type=_setting,
        action="append",
        default=[],
        metavar="KEY=A,B",
        help="a row for each value of a setting, such as dropout=0.1,0.3 or trainer.grad_norm=1,5",
    )
    parser.add_argument("--against", help="the row that the others are tested against (default: the first)")
    parser.add_argument("--jobs", type=positive, default=1, help="runs at a time, which share the cores (default: 1)")
    parser.add_argument("-o", "--overrides", default="", help="JSON that overrides every config")
    data = parser.add_argument_group("data (default: that of the first config)")
    data.add_argument("--corpus", help="one corpus, in its seeded split")
    for part in ("train", "dev", "test"):
        data.add_argument(f"--{part}", help=f"the {part} corpus")
    data.add_argument("--text", action="append", default=[], help="raw text for the vectors (default: the train text)")


def run(args: Namespace) -> None:
    from event_toolkit.experiments.comparison import compare

    import_packages(args.include_package)
    systems = list(_systems(args))
    names = [system.name for system in systems]
    against = args.against or names[0]
    if against not in names:
        against = Path(against).name.removesuffix(".jsonnet")
    if len(set(names)) < len(names):
        raise InputError("A row is named after its config's file and its varied values, and no two may share a name.")
    if against not in names:
        raise InputError(f"--against {args.against} is none of the rows: {', '.join(names)}.")
    named = [getattr(args, part) or (args.corpus and f"{args.corpus}#{part}") for part in ("train", "dev", "test")]
    compare(systems, named, args.text, args.serialization_dir, against, args.jobs, args.include_package)


def _systems(args: Namespace) -> Iterator["System"]:
    from event_toolkit.experiments.planning import System
    from event_toolkit.experiments.variation import variants

    if len(varied := dict(args.vary)) < len(args.vary):
        raise InputError("--vary names a setting twice. List all its values at once: KEY=A,B.")
    for word in args.configs:
        with_seeds = re.fullmatch(r"(.*):([1-9]\d*)", word)
        path, seeds = (with_seeds[1], int(with_seeds[2])) if with_seeds else (word, args.seeds)
        yield from (System(name, config, seeds) for name, config in variants(path, varied, args.overrides))


def _setting(word: str) -> tuple[str, list[object]]:
    """The values are JSON, but a string needs no quotes."""
    key, _, values = word.partition("=")
    if not (key and values.strip()):
        raise ArgumentTypeError(f"{word!r} is not a setting with its values, such as dropout=0.1,0.3")
    with suppress(ValueError):
        return key, json.loads(f"[{values}]")
    return key, [_json_or_text(value.strip()) for value in values.split(",")]


def _json_or_text(value: str) -> object:
    with suppress(ValueError):
        return json.loads(value)
    return value
