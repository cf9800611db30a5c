"""The check that every command makes before it writes: no output may take the place of an input."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from event_toolkit.errors import InputError
from event_toolkit.formats.digests import files_of
from event_toolkit.formats.files import STANDARD_STREAM, descriptor_of, is_stream
from event_toolkit.formats.parts import SHARES, path_and_part

# No model, ACE tree or folder of texts is made of these, so such a result may be written beside them again.
_RESULT_SUFFIXES = {".jsonl", ".csv", ".tsv", ".xlsx", ".html"}

Name = str | Path | None


def check_outputs(outputs: Iterable[Name], inputs: Iterable[Name], replace: bool = True) -> None:
    """Raise if an output is one of the files that the inputs stand for, under any name, or if two outputs are one.

    An input is a file, a folder, `PATH#part` or `-`. None, the value of an option that was not given, is ignored.
    With `replace=False` an output must be new or empty. That is for an output that follows the inputs on the command
    line, where a user who forgets it names an input in its place.
    """
    named = [output for output in outputs if output is not None]
    files = [output for output in named if not is_stream(output)]
    if len({os.path.realpath(file) for file in files}) < len(files):
        raise InputError(f"{', '.join(map(str, files))}: two of these outputs are the same file. Name another.")
    existing = {identity: output for output in named if (identity := _identity(descriptor_of(output) or output))}
    for file in _files_read(inputs) if existing else ():
        if (identity := _identity(file)) in existing:
            output = "Standard output" if existing[identity] == STANDARD_STREAM else existing[identity]
            raise InputError(f"{output} is an input too, and writing there would lose it. Name another output.")
    for output in () if replace else files:
        if os.path.isfile(output) and os.path.getsize(output):
            raise InputError(
                f"{output} exists already, and is left as it is. The last path is the output: "
                "name a new file there, or add --force to replace this one."
            )


def _files_read(inputs: Iterable[Name]) -> Iterator[Path | int]:
    for name in inputs:
        if name == STANDARD_STREAM:
            yield 0
        elif name is not None:
            path, part = path_and_part(str(name))
            files = list(files_of(path))
            yield from [file for file in files if file.suffix.lower() not in _RESULT_SUFFIXES] or files
            if part is not None and part not in SHARES:
                yield Path(part)


def _identity(file: str | Path | int) -> tuple[int, int] | None:
    """What all names of one regular file share."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
