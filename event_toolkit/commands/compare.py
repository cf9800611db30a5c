"""allennlp compare CONFIG... --seeds 3"""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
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
    against = Path(args.against).name.removesuffix(".jsonnet") if args.against else names[0]
    if len(set(names)) < len(names):
        raise InputError("A row is named after its config's file, so no two of those may share a name.")
    if against not in names:
        raise InputError(f"--against {args.against} is none of the rows: {', '.join(names)}.")
    named = [getattr(args, part) or (args.corpus and f"{args.corpus}#{part}") for part in ("train", "dev", "test")]
    compare(systems, named, args.text, args.serialization_dir, against, args.jobs, args.include_package)


def _systems(args: Namespace) -> Iterator["System"]:
    from allennlp.common import Params

    from event_toolkit.experiments.planning import System

    for word in args.configs:
        with_seeds = re.fullmatch(r"(.*):([1-9]\d*)", word)
        path, seeds = (with_seeds[1], int(with_seeds[2])) if with_seeds else (word, args.seeds)
        yield System(Path(path).stem, Params.from_file(path, args.overrides).as_dict(quiet=True), seeds)
