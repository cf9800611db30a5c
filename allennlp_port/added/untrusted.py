"""Reading a model archive as data: nothing in it may write outside its folder or choose code to run."""

import gzip
import json
import os
import pickle
import shutil
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError

# Options with which transformers fetches, imports or unpickles code.
_CODE_OPTIONS = {"trust_remote_code", "use_kernels", "kernel_config"}

# Weights hardly compress, so a real archive unpacks to less than three times its size. BERT-large's is 1.3 GB.
ALWAYS_ALLOWED_BYTES = 500_000_000
MAX_RATIO = 20
MAX_BYTES = 20_000_000_000
MAX_MEMBERS = 10_000


def extract(archive_file: str | os.PathLike[str], folder: str | os.PathLike[str]) -> None:
    """Unpack the plain files of a tar archive into `folder`, without their owners or modes."""

    class Header(tarfile.TarInfo):
        def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
            # tarfile's hook for subclasses. It sees the headers of long names too, which are read into memory.
            _check_size(archive_file, self.offset + self.size)
            return super()._proc_member(archive)  # type: ignore[misc]

    try:
        with tarfile.open(archive_file, encoding="utf-8", tarinfo=Header) as archive:
            for count, member in enumerate(archive, start=1):
                _check_size(archive_file, member.offset_data + member.size)
                if count > MAX_MEMBERS:
                    raise ConfigurationError(f"{archive_file} is refused: it has over {MAX_MEMBERS:,} members.")
                if fault := _fault(member):
                    raise ConfigurationError(f"{archive_file} is refused: its member {member.name!r} {fault}.")
                target = Path(folder, member.name)
                if source := archive.extractfile(member):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with target.open("wb") as stream:
                        shutil.copyfileobj(source, stream)
                else:
                    target.mkdir(parents=True, exist_ok=True)
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, FileExistsError, IsADirectoryError) as error:
        raise ConfigurationError(f"{archive_file} is not a model archive (.tar.gz), or is damaged.") from error


def _check_size(path: str | os.PathLike[str], unpacked: int) -> None:
    limit = min(max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * os.path.getsize(path)), MAX_BYTES)
    if unpacked > limit:
        raise ConfigurationError(
            f"{path} is refused: it unpacks to over {limit // 10**6:,} MB, which is the limit for a file of its size."
        )


def _fault(member: tarfile.TarInfo) -> str | None:
    path = PureWindowsPath(member.name)  # knows both kinds of slash, and drives
    if path.anchor or ".." in path.parts:
        return "would be written outside the archive's folder"
    if not (member.isfile() or member.isdir()) or member.issparse():
        return "is a link or a special file"
    return None


def read_config(path: str | os.PathLike[str], archive_file: str | os.PathLike[str]) -> dict[str, Any]:
    """Parse an archive's config as plain JSON. As jsonnet it could read any file and the environment."""
    try:
        config = json.loads(Path(path).read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, IsADirectoryError):
        raise ConfigurationError(f"{archive_file} is not a model archive: it has no config.json.") from None
    except (ValueError, RecursionError) as error:
        raise ConfigurationError(f"{archive_file} is refused: its config.json is not plain JSON ({error}).") from None
    if not (isinstance(config, dict) and "model" in config and "dataset_reader" in config):
        raise ConfigurationError(f"{archive_file} is not a model archive: its config lacks a model or a reader.")
    for key, value in _settings(config):
        if _runs_code(key, value):
            raise ConfigurationError(f"{archive_file} is refused: its config sets {key}, which can run code.")
    return config


def _settings(node: object) -> Iterator[tuple[str, object]]:
    if isinstance(node, dict):
        yield from node.items()
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _settings(child)


def _runs_code(key: str, value: object) -> bool:
    if key.endswith("_implementation"):  # "owner/name" is a kernel on the Hub
        return "/" in str(value)
    if key == "weights_only":
        return value is not True
    return key in _CODE_OPTIONS and bool(value)


def read_weights(path: str | os.PathLike[str], map_location: str | Callable[..., Any] = "cpu") -> dict[str, Any]:
    """Load a state dict of tensors and plain values (a module's `_extra_state`)."""
    name = Path(path).name
    try:
        if zipfile.is_zipfile(path):  # torch stores its records as they are, but also reads compressed ones
            with zipfile.ZipFile(path) as records:
                _check_size(path, sum(record.file_size for record in records.infolist()))
        state = torch.load(path, map_location=map_location, weights_only=True)
    except FileNotFoundError:
        raise ConfigurationError(f"The model has no weights: {name} is missing.") from None
    except torch.OutOfMemoryError:
        raise
    except (pickle.UnpicklingError, zipfile.BadZipFile, RuntimeError, EOFError, LookupError, ValueError) as error:
        raise ConfigurationError(
            f"The weights in {name} are refused: they are damaged, or hold more than tensors and plain values."
        ) from error
    if not isinstance(state, dict):
        raise ConfigurationError(f"The weights in {name} are refused: they are not a state dict.")
    return state


def imported_subclass(base: type, name: str) -> type:
    """Resolve `package.module.Class` without importing anything, and only to a kind of `base`."""
    module_name, _, class_name = name.rpartition(".")
    module = sys.modules.get(module_name)
    if module is None:
        raise ConfigurationError(
            f"'{name}' is not a registered {base.__name__}, and a config may not import code. "
            f"If you trust {module_name}, pass --include-package {module_name} or import it first."
        )
    found = vars(module).get(class_name)
    if not (isinstance(found, type) and issubclass(found, base)):
        raise ConfigurationError(f"'{name}' is refused: it is not a subclass of {base.__name__}.")
    return found
