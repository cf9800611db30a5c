"""The trained files that come with the package."""

from pathlib import Path

from event_toolkit.errors import InputError

_FOLDER = Path(__file__).parent
#: Normalised sentences of many kinds, model-written and model-labelled with the types of zh-news.
GENERAL_TEXT = _FOLDER / "general-text.jsonl.gz"


def model_path(name: str | Path) -> Path:
    """Where a model is: at that path, or else in this folder under that name."""
    if Path(name).exists():
        return Path(name)
    if Path(name).name == str(name) and (archive := _FOLDER / f"{name}.tar.gz").is_file():
        return archive
    raise InputError(f"{name}: no such model.")
