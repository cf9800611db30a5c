"""The config that carries a trained model over to a new corpus."""

from pathlib import Path

from allennlp.common import Params
from allennlp.common.params import parse_overrides, with_overrides
from allennlp.models.model import remove_weights_related_keys_from_params

from event_toolkit.errors import InputError
from event_toolkit.experiments import rehearsal  # noqa: F401
from event_toolkit.experiments.planning import DATA_KEYS
from event_toolkit.inference import load
from event_toolkit.inference.archive_detector import ArchiveDetector
from event_toolkit.shipped import archive_path, is_shipped

_BASE_WEIGHTS = r"^base\."


def adapted_config(
    model: Path,
    train: str,
    dev: str | None,
    test: str | None,
    overrides: str = "",
    skip_bad: bool = False,
    keep_types: bool | None = None,
) -> Params:
    """The archive's own config, without the files of its first training, and with a vocabulary that grows.

    keep_types: whether the model goes on finding types that the corpus lacks. By default, ours does, and
    another does if it did when it was last adapted.
    """
    archive = model / "model.tar.gz" if model.is_dir() else archive_path(model)
    detector = load(archive_path(model), device="cpu")
    if not isinstance(detector, ArchiveDetector):
        raise InputError(f"{model} is an export, which cannot be trained. Name the model's archive.")
    old = Params(detector.config)
    remove_weights_related_keys_from_params(old["model"])
    config = old.as_dict(quiet=True) | dict(zip(DATA_KEYS, (train, dev, test), strict=True))
    config.pop("distributed", None)
    config["model"]["pretrained_file"] = str(archive)
    config["vocabulary"] = config.get("vocabulary", {}) | {"type": "sorted", "directory": str(archive)}
    kept_before = is_shipped(model) or config["dataset_reader"].get("partly_labelled", False)
    keeps = kept_before if keep_types is None else keep_types
    background = {"type": "rehearsal", "model": str(model if is_shipped(model) else archive)} if keeps else None
    config["dataset_reader"] |= {"format": None, "encoding": "utf-8", "skip_bad": skip_bad, "partly_labelled": keeps}
    config["data_loader"] |= {"type": "training", "event_free_text": None, "sources": [], "background": background}
    frozen = config["trainer"]["no_grad"] = [
        each for each in config["trainer"].get("no_grad") or () if not (kept_before and each == _BASE_WEIGHTS)
    ]
    if keeps:
        frozen.append(_BASE_WEIGHTS)  # rehearsal alone lets the encoder drift on text that it does not cover
        config["data_loader"].pop("max_instances_in_memory", None)  # a background needs the corpus in memory
    config = with_overrides(config, parse_overrides(overrides))
    if keeps and (config.get("distributed") or config["data_loader"].get("max_instances_in_memory")):
        raise InputError(
            "To keep the old types, one process must hold the corpus in memory. "
            "Leave out `distributed` and `max_instances_in_memory`, or add --no-keep-types."
        )
    if config["dataset_reader"].get("unit", "words") != detector.pipeline.unit:
        raise InputError(f"{model} reads {detector.pipeline.unit}, and a trained model keeps its unit.")
    return Params(config)
