"""Which folders `--force` may clear."""

import os
from collections.abc import Iterable
from pathlib import Path

from event_toolkit.errors import InputError
from event_toolkit.formats.parts import path_and_part

# AllenNLP writes these first, into a folder that was empty.
_TRAINING_FILES = {"config.json", "meta.json"}
_FIND_LR_FILES = {"lr-losses.png", "vocabulary", "out.log"}


def check_clearable(folder: str | Path, inputs: Iterable[str]) -> None:
    """Raise unless `folder` is missing, empty, or an earlier run's that holds none of the new run's inputs."""
    names = set(os.listdir(folder)) if os.path.isdir(folder) else set()
    if not (names >= _TRAINING_FILES or names <= _FIND_LR_FILES):
        raise InputError(f"{folder} is not the folder of a run, so --force leaves it as it is. Name a new folder.")
    needed = {"the working folder": os.curdir} | {path: path for name in inputs for path in path_and_part(name) if path}
    for name, path in needed.items():
        if os.path.exists(path) and Path(path).resolve().is_relative_to(Path(folder).resolve()):
            raise InputError(f"{folder} holds {name}, which --force would delete. Name another folder.")
