"""The files that an input stands for, and a digest of their content by which finished work is reused."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from event_toolkit.errors import InputError
from event_toolkit.formats.parts import SHARES, path_and_part

# Under other keys of a config, a word such as "events" names a part, even where a folder has that name too.
_PATH_KEY = re.compile("path|file|directory|folder|corpus|source|text$|model|archive")


def files_of(name: str | Path) -> Iterator[Path]:
    """A file itself, or a folder's files at any depth without the hidden ones; and the id list of `PATH#ids.txt`."""
    path, part = path_and_part(str(name))
    if not os.path.isdir(path):
        yield Path(path)
    for folder, folders, files in os.walk(path):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        yield from (Path(folder, each) for each in sorted(files) if not each.startswith("."))
    if part is not None and part not in SHARES:
        yield Path(part)


def digest_of(*names: str | Path, settings: object = None) -> str:
    """A key for the work that is made from these files, folders and `PATH#part` corpora, with these JSON settings.

    It depends on their content and order, and on the names inside a folder, but on no path and no date.
    """
    return hashlib.sha256(json.dumps([list(map(_content, names)), settings], sort_keys=True).encode()).hexdigest()


def paths_in(config: object, key: str = "") -> Iterator[str]:
    """The values of a config that name an existing file, folder or `PATH#part`."""
    if isinstance(config, dict):
        for name, value in config.items():
            yield from paths_in(value, name)
    elif isinstance(config, list):
        for value in config:
            yield from paths_in(value, key)
    elif isinstance(config, str) and _is_path(config, key):
        yield config


def with_digests(config: object, key: str = "") -> object:
    """A copy of a config, in which each of its paths is replaced by a digest."""
    if isinstance(config, dict):
        return {name: with_digests(value, name) for name, value in config.items()}
    if isinstance(config, list):
        return [with_digests(value, key) for value in config]
    return digest_of(config) if isinstance(config, str) and _is_path(config, key) else config


def _is_path(value: str, key: str) -> bool:
    looks_like_one = _PATH_KEY.search(key) or re.search(r"[/.#]", value)
    return bool(looks_like_one) and "\n" not in value and os.path.exists(path_and_part(value)[0])


def _content(name: str | Path) -> list[object]:
    path, part = path_and_part(str(name))
    content: list[object] = [part if part in SHARES else None]
    for file in files_of(name):
        if not file.is_file():
            raise InputError(f"{file}: no such file. It cannot be a pipe, since it is read more than once.")
        inner_name = file.relative_to(path).as_posix() if file.is_relative_to(path) else "."
        with file.open("rb") as stored:
            content.append([inner_name, hashlib.file_digest(stored, "sha256").hexdigest()])
    return content
