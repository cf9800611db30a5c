"""Handing the command line to AllenNLP, with the same care for the user's files as in our own commands."""

import os
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from event_toolkit.experiments.run_folders import check_clearable
from event_toolkit.formats.digests import paths_in
from event_toolkit.formats.files import replacing
from event_toolkit.formats.guard import check_outputs

_INPUTS = ("archive_file", "input_file", "weights_file", "param_path")
_OUTPUTS = ("output_file", "predictions_output_file")


def quieten_allennlp() -> None:
    os.environ.setdefault("ALLENNLP_CONSOLE_LOG_LEVEL", "WARNING")


def run_stock_command(check: Callable[[Namespace], None] | None = None) -> tuple[Namespace, Any]:
    """Run the command of `sys.argv`, and return its arguments and its result. `check` may refuse the arguments."""
    from allennlp.commands import parse_args
    from allennlp.common.util import import_module_and_submodules

    quieten_allennlp()
    parser, args = parse_args("allennlp")
    if "func" not in args:
        parser.error("name a command")
    for package in getattr(args, "include_package", []):
        import_module_and_submodules(package)
    if check:
        check(args)
    outputs = {option: _paths(args, option) for option in _OUTPUTS}
    inputs = [path for option in _INPUTS for path in (getattr(args, option, None), *_paths(args, option))]
    check_outputs((path for paths in outputs.values() for path in paths), inputs)
    if getattr(args, "force", False) and "param_path" in args:
        _check_force(args)
    with ExitStack() as unfinished:
        # AllenNLP writes in place, so it is given drafts. Names that it makes up itself are left to it.
        for option, paths in outputs.items():
            if paths and getattr(args, "auto_names", "NONE") == "NONE":
                setattr(args, option, ",".join(str(unfinished.enter_context(replacing(path))) for path in paths))
        return args, args.func(args)


def _check_force(args: Namespace) -> None:
    """With `--force`, `train` and `find-lr` delete a folder, and `build-vocab` replaces a file."""
    from allennlp.common import Params

    config = Params.from_file(args.param_path, args.overrides).as_dict(quiet=True)
    inputs = [args.param_path, *paths_in(config)]
    check_outputs([getattr(args, "output_path", None)], inputs)
    if "serialization_dir" in args:
        check_clearable(args.serialization_dir, inputs)


def _paths(args: Namespace, option: str) -> list[str]:
    """`evaluate`, which alone has `--auto-names`, takes several paths with commas between them."""
    value = getattr(args, option, None)
    return [] if not value else value.split(",") if "auto_names" in args else [value]
