"""Finding events with a trained model."""

from pathlib import Path
from typing import TYPE_CHECKING

from event_toolkit.errors import InputError
from event_toolkit.shipped import archive_path, is_shipped, model_path

if TYPE_CHECKING:
    from event_toolkit.inference.detector import Detector

EXPORT_SETTINGS = "detector.json"


def is_export(model: str | Path) -> bool:
    """Whether a model is an export, and not an archive. A missing one is refused."""
    return (model_path(model) / EXPORT_SETTINGS).is_file()


def load(
    model: str | Path,
    threshold: float = 0.0,
    device: str | int | None = None,
    *,
    overrides: str = "",
    weights_file: str | None = None,
) -> "Detector":
    """Open "zh-news", a model archive, a training run's folder or an export.

    threshold: events that score less are dropped.
    device: "cpu", "cuda", "cuda:1" or a GPU's number. By default an archive takes the first GPU if there is one.
    overrides, weights_file: as in `allennlp predict`; for archives only.
    """
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold is a probability, from 0 to 1, not {threshold}.")
    needs_archive = overrides or weights_file or str(device) not in ("None", "cpu", "-1")
    if is_export(model) and not (needs_archive and is_shipped(model)):
        if needs_archive:
            raise InputError(f"{model} is an export, which runs as it is, on the CPU. Name its archive instead.")
        from event_toolkit.inference.onnx_detector import load_export

        detector = load_export(model_path(model))
    else:
        from event_toolkit.inference.archive_detector import load_archive_detector

        detector = load_archive_detector(archive_path(model), device, overrides, weights_file)
    detector.threshold = threshold
    return detector
