"""Training from Python, for `event_toolkit.train` and the commands that build a config themselves."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.plugins import import_plugins

from event_toolkit.errors import InputError
from event_toolkit.experiments.run_folders import check_clearable
from event_toolkit.formats.digests import paths_in


def read_config(path: str | Path, overrides: Mapping[str, Any]) -> Params:
    """A jsonnet file with overrides, whose values may be paths."""
    if not os.path.isfile(path):
        raise InputError(f"{path}: no such config. `allennlp init FOLDER` writes ours.")
    return Params.from_file(path, json.dumps(overrides, default=os.fspath))


def run_training(
    config: Params,
    folder: str | Path,
    recover: bool = False,
    force: bool = False,
    inputs: Iterable[str] = (),
    packages: Sequence[str] = (),
) -> None:
    """Train into `folder`. `force` clears it only if it is a run's, and holds neither the data nor `inputs`."""
    if force:
        check_clearable(folder, [*inputs, *paths_in(config.as_dict(quiet=True))])
    os.environ.setdefault("ALLENNLP_CONSOLE_LOG_LEVEL", "WARNING")
    import_plugins()
    try:
        train_model(config, folder, recover, force, include_package=list(packages))
    except ConfigurationError as error:
        raise InputError(str(error)) from error
