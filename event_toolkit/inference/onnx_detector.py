"""A detector on ONNX Runtime, from the folder that `allennlp export` writes. No torch is imported."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import onnxruntime

from event_toolkit.errors import InputError
from event_toolkit.inference import EXPORT_SETTINGS, export_format_1
from event_toolkit.inference.batching import batch_tokens_for
from event_toolkit.inference.detector import Detector
from event_toolkit.inference.export_settings import EXPORT_FORMAT, ExportSettings
from event_toolkit.text.decoding import Network
from event_toolkit.text.features import Arrays

STAGE_FILES = {"triggers": "model.onnx", "arguments": "arguments.onnx"}


class OnnxNetwork:
    """A network's stages, each from a file or from bytes."""

    def __init__(self, stages: Mapping[str, Path | bytes]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the detector gives each core its own batch
        options.enable_mem_pattern = False  # plans are kept for each shape, and shapes seldom recur
        options.log_severity_level = 4
        self._stages = stages
        # Given a path, ONNX Runtime would also read other files that the model names.
        self._sessions = {
            stage: onnxruntime.InferenceSession(
                model if isinstance(model, bytes) else model.read_bytes(), options, providers=["CPUExecutionProvider"]
            )
            for stage, model in stages.items()
        }
        self._names = {
            stage: ([each.name for each in session.get_inputs()], [each.name for each in session.get_outputs()])
            for stage, session in self._sessions.items()
        }

    def __call__(self, stage: str, inputs: Arrays) -> Arrays:
        needed, given = self._names[stage]
        return dict(zip(given, self._sessions[stage].run(None, {name: inputs[name] for name in needed}), strict=True))

    def __reduce__(self) -> tuple[type, tuple]:
        return OnnxNetwork, (self._stages,)


def load_export(folder: Path) -> Detector:
    """See `event_toolkit.load`."""
    try:
        record = msgspec.json.decode((folder / EXPORT_SETTINGS).read_bytes())
        if record["format"] > EXPORT_FORMAT:
            raise InputError(f"{folder} has format {record['format']}, from a later release. Upgrade event_toolkit.")
        is_old = record["format"] == 1
        settings = ExportSettings.from_record(export_format_1.migrated_settings(record) if is_old else record)
    except (msgspec.DecodeError, KeyError, TypeError) as error:
        raise InputError(f"{folder / EXPORT_SETTINGS} is damaged ({error}). Export the model again.") from error
    stages = STAGE_FILES if settings.decoder.arguments and not is_old else ["triggers"]
    try:
        network: Network = OnnxNetwork({stage: folder.resolve() / STAGE_FILES[stage] for stage in stages})
    except Exception as error:  # ONNX Runtime's errors share no other base
        raise InputError(f"{folder}: a network is damaged ({error}). Export the model again.") from error
    detector = Detector(settings.pipeline, settings.featuriser, network, settings.decoder)
    detector.batch_tokens = batch_tokens_for(settings.featuriser.vocabularies)
    if is_old:
        detector.network = export_format_1.TwoStages(network)
        if settings.decoder.arguments:  # its memory grows with the triggers of a whole batch
            detector.batch_tokens //= 4
    return detector
