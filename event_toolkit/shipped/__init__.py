"""The trained files that come with the package."""

from pathlib import Path

from event_toolkit.errors import InputError

_FOLDER = Path(__file__).parent
#: Normalised sentences of many kinds, model-written and model-labelled with the types of zh-news.
GENERAL_TEXT = _FOLDER / "general-text.jsonl.gz"


def is_shipped(name: str | Path) -> bool:
    """Whether a name stands for one of our models. A file or folder of that name comes first."""
    return Path(name).name == str(name) and not Path(name).exists() and (_FOLDER / f"{name}.tar.gz").is_file()


def archive_path(name: str | Path) -> Path:
    """Where a model is, for training it or reading its weights: at that path, or else our archive of that name."""
    if is_shipped(name):
        return _FOLDER / f"{name}.tar.gz"
    if not Path(name).exists():
        raise InputError(f"{name}: no such model. The model that comes with the package is zh-news.")
    return Path(name)


def model_path(name: str | Path) -> Path:
    """Where a model is, for predicting. Ours come with an export, which starts and runs faster."""
    export = _FOLDER / f"{name}-onnx"
    return export if is_shipped(name) and export.is_dir() else archive_path(name)
