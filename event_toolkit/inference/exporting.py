"""Writing an export, and checking it against its archive."""

import logging
from dataclasses import dataclass
from pathlib import Path

import msgspec
import onnx
from onnxruntime.quantization import quantize_dynamic

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats.files import replacing
from event_toolkit.formats.parts import path_and_part
from event_toolkit.inference import EXPORT_SETTINGS, load
from event_toolkit.inference.archive_detector import ArchiveDetector
from event_toolkit.inference.detector import Detector
from event_toolkit.inference.export_settings import ExportSettings
from event_toolkit.inference.onnx_detector import STAGE_FILES
from event_toolkit.inference.tracing import trace_stages
from event_toolkit.scoring.counts import Scores
from event_toolkit.shipped import archive_path
from event_toolkit.text.features import Featuriser
from event_toolkit.training.archived_config import without_folders


@dataclass
class Check:
    """The archive and the export on one corpus."""

    corpus: str
    documents: int
    changed_documents: int
    archive: Scores
    export: Scores


def export(model: Path, folder: Path, corpus: str | None = None, int8: bool = False) -> Check | None:
    """Write an archive as an export. It is checked on `corpus`, or on its dev data if that is still where it was."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already, and is left as it is. Name a new folder.")
    detector = load(archive_path(model), device="cpu")
    if not isinstance(detector, ArchiveDetector):
        raise InputError(f"{model} is an export already. Name the model's archive.")
    if not isinstance(detector.featuriser, Featuriser):
        names = ", ".join(detector.reader.stock_indexers)
        raise InputError(f"This model cannot be exported, because of its token_indexers ({names}): they need AllenNLP.")
    corpus = corpus or _dev_data(model, detector)
    if int8 and corpus is None:
        raise InputError("int8 changes the scores, so it needs labelled text to measure that on. Name it with --data.")
    gold = list(detector.reader.documents(corpus)) if corpus else []
    settings = ExportSettings(detector.pipeline, detector.featuriser, detector.decoder).to_record()
    stages = trace_stages(detector.model, detector)
    with replacing(folder) as draft:
        draft.mkdir()
        (draft / EXPORT_SETTINGS).write_bytes(msgspec.json.encode(settings))
        for stage, network in stages.items():
            (quantise if int8 else _write)(network, draft / STAGE_FILES[stage])
        if corpus is None:
            return None
        check = _compare(corpus, gold, detector, load(draft))
        if check.changed_documents and not int8:
            raise InputError(f"The export finds other events in {check.changed_documents} documents of {corpus}.")
    return check


def quantise(network: bytes, path: Path) -> None:
    """Write the network with int8 weights. Seven bits of each keep the sums of AVX2's instructions from overflowing."""
    logging.disable(logging.WARNING)  # it advises a preprocessing step, which finds nothing to do here
    try:
        kinds = ["LSTM", "MatMul"]
        quantize_dynamic(onnx.load_from_string(network), path, kinds, per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)


def _write(network: bytes, path: Path) -> None:
    path.write_bytes(network)


def _dev_data(model: Path, detector: ArchiveDetector) -> str | None:
    """An archive keeps no absolute path, but the run's folder has the config as it was given."""
    beside = (model if model.is_dir() else model.parent) / "config.json"
    given = msgspec.json.decode(beside.read_bytes()) if beside.with_name("meta.json").exists() else {}
    config = (
        given
        if without_folders(given).get("train_data_path") == detector.config.get("train_data_path")
        else detector.config
    )
    corpus = config.get("validation_data_path")
    return corpus if corpus and Path(path_and_part(corpus)[0]).exists() else None


def _compare(corpus: str, gold: list[Document], original: Detector, exported: Detector) -> Check:
    before, after = list(original.pipe(gold)), list(exported.pipe(gold))
    changed = sum(_triggers(one) != _triggers(other) for one, other in zip(before, after, strict=True))
    return Check(corpus, len(gold), changed, Scores.of_documents(gold, before), Scores.of_documents(gold, after))


def _triggers(document: Document) -> list[object]:
    return [(event.key, event.arguments) for event in document.events]
