"""Which files of an LDC tree make up the corpus."""

from collections.abc import Iterator
from pathlib import Path

from event_toolkit.errors import InputError

SGM, APF = ".sgm", ".apf.xml"

# The annotation passes hold the same documents. The best one that a genre has is read.
_PASS_RANK = {"timex2norm": 0, "adj": 1, "fp1": 2, "fp2": 3}


def is_ace(path: Path) -> bool:
    """Whether a file is one of ACE's, or a folder holds any."""
    return any(_ace_files(path)) if path.is_dir() else path.name.endswith((SGM, APF))


def find_documents(path: Path) -> list[Path]:
    """Each document's path without its suffix, in the order of their ids."""
    if not path.is_dir():
        return [_stem(path)]
    files = list(_ace_files(path))
    if not files:
        raise InputError(f"{path}: no {SGM} or {APF} files in this folder. For any other format, name the file.")
    folders = {file.parent for file in files}
    folders = {folder for folder in folders if "Chinese" in folder.relative_to(path).parts} or folders
    folders = {folder for folder in folders if not _has_better_pass(folder, folders)}
    stems: dict[str, Path] = {}
    for stem in sorted({_stem(file) for file in files if file.parent in folders}):
        if stems.setdefault(stem.name, stem) != stem:
            raise InputError(f"{stem} and {stems[stem.name]} are the same document. Name a folder that has it once.")
    return [stems[name] for name in sorted(stems)]


def _ace_files(folder: Path) -> Iterator[Path]:
    # macOS leaves `._NAME` beside each file that it copies.
    return (file for file in folder.rglob("[!.]*") if file.name.endswith((SGM, APF)))


def _stem(file: Path) -> Path:
    return file.with_name(file.name.removesuffix(SGM).removesuffix(APF))


def _has_better_pass(folder: Path, folders: set[Path]) -> bool:
    rank = _PASS_RANK.get(folder.name, -1)
    return any(folder.parent / name in folders for name, other in _PASS_RANK.items() if other < rank)
