"""Tracing a model's stages to ONNX, and proving that each trace holds for other shapes."""

import io
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.inference.detector import Detector
from event_toolkit.inference.onnx_detector import OnnxNetwork
from event_toolkit.models.event_detector import EventDetector
from event_toolkit.modules.heads.head import Head, Tensors
from event_toolkit.text.features import MASK, Arrays
from event_toolkit.text.segments import Segment, TextPipeline
from event_toolkit.text.sentences import MAX_LENGTH

# The characters in each sentence of each trial batch. The first is traced.
_TRIALS = ([14, 9, 5], [1], [2, 41, 23, 41, 7], [MAX_LENGTH, 3])
_CHARACTERS = "警方昨晚在机场逮捕了三名嫌疑人,公司宣布收购他们的工厂"
_TOLERANCE = 1e-3

_tracing = Lock()  # torch's exporter keeps its state in globals


def trace_stages(model: EventDetector, detector: Detector) -> dict[str, bytes]:
    """An ONNX model for each stage of the model that the detector runs."""
    batches = {"triggers": trial_batches(detector.pipeline, detector.featuriser)}
    if model.arguments:
        batches["arguments"] = [_argument_batch(model, batch) for batch in batches["triggers"]]
    traces = {}
    for stage, own in batches.items():
        run = partial(model.outputs, stage)
        try:
            traces[stage] = trace(model, run, own)
        except Exception as error:  # the exporter and the runtime raise many kinds
            part, cause = next(_failing_parts(model, run, own), ("the model", error))
            reason = str(cause).strip().splitlines()[0]
            raise InputError(f"This model cannot be exported, because of {part}: {reason}") from error
    return traces


class _Traceable(torch.nn.Module):
    def __init__(self, owner: torch.nn.Module, function: Callable[[Tensors], Tensors]) -> None:
        super().__init__()
        self.owner, self._function = owner, function

    def forward(self, inputs: Tensors) -> Tensors:
        return self._function(inputs)

    @overrides(check_signature=False)
    def state_dict(self, **kwargs: Any) -> Tensors:  # type: ignore[override]
        """The tracer takes every entry for a tensor."""
        state = super().state_dict(**kwargs)
        for name in [name for name, value in state.items() if not torch.is_tensor(value)]:
            del state[name]
        return state


def trace(owner: torch.nn.Module, function: Callable[[Tensors], Tensors], batches: list[Tensors]) -> bytes:
    """A function of a module's weights as ONNX, traced on the first batch and tested on all.

    Its inputs have a "mask", (rows, tokens), and each output is (rows, tokens, ...).
    """
    module, file = _Traceable(owner, function), io.BytesIO()
    with _exporting_quietly(), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            (batches[0], {}),
            file,  # type: ignore[arg-type]
            input_names=list(batches[0]),
            output_names=list(module(batches[0])),
            dynamic_axes={name: _varying_axes(name, batches) for name in batches[0]},
            opset_version=17,
            dynamo=False,
        )
        network = OnnxNetwork({"trial": file.getvalue()})
        for batch in batches:
            mask = batch[MASK].numpy()
            traced = network("trial", {name: tensor.numpy() for name, tensor in batch.items()})
            if not all(_agree(traced[name][mask], tensor.numpy()[mask]) for name, tensor in module(batch).items()):
                raise ValueError("its trace gives other results on sentences of other lengths.")
    return file.getvalue()


@contextmanager
def _exporting_quietly() -> Iterator[None]:
    """What the exporter warns of is tested. When it fails it prints its graph, which would mix with predictions."""
    with _tracing, warnings.catch_warnings(action="ignore"), patch.object(torch._C, "_jit_onnx_log", create=True):
        yield


def _varying_axes(name: str, batches: list[Tensors]) -> dict[int, str]:
    """Every axis of ids, and the first two of vectors."""
    tensor = batches[0][name]
    return {axis: f"{name}_{axis}" for axis in range(2 if tensor.is_floating_point() else tensor.dim())}


def _agree(one: np.ndarray, other: np.ndarray) -> bool:
    return one.shape == other.shape and np.allclose(one, other, _TOLERANCE, _TOLERANCE)


def trial_batches(pipeline: TextPipeline, featuriser: Callable[[Sequence[Segment]], Arrays]) -> list[Tensors]:
    """Batches of random sentences, in very different shapes."""
    dice, batches = random.Random(0), []
    for lengths in _TRIALS:
        # Blanks give the english segmenter its words, and the others drop them.
        texts = [" ".join(dice.choices(_CHARACTERS, k=length)) for length in lengths]
        segments = [next(pipeline.segments(Document(text))) for text in texts]
        batches.append({name: torch.from_numpy(array) for name, array in featuriser(segments).items()})
    return batches


def _argument_batch(model: EventDetector, batch: Tensors) -> Tensors:
    """A trigger in the middle of each sentence."""
    with torch.no_grad():
        states = model.outputs("triggers", batch)["states"]
    middles = batch[MASK].sum(1) // 2
    types = torch.arange(len(middles)) % len(model.head.types)
    return {"states": states, MASK: batch[MASK], "triggers": torch.stack([middles, middles, types], dim=1)}


def _failing_parts(
    model: torch.nn.Module, run: Callable[[Tensors], Tensors], batches: list[Tensors]
) -> Iterator[tuple[str, Exception]]:
    """Trace each encoder and the head alone, the innermost first, on what the model gives it."""
    parts = [(name, part) for name, part in model.named_modules() if isinstance(part, Seq2SeqEncoder | Head)]
    for name, part in reversed(parts):
        try:
            if inputs := _inputs_of(part, run, batches):
                trace(part, partial(_run_alone, part), inputs)
        except Exception as error:
            yield f"its {type(part).__name__} ({name})", error


def _run_alone(part: torch.nn.Module, given: Tensors) -> Tensors:
    return {"outputs": part(*given.values())}


def _inputs_of(part: torch.nn.Module, run: Callable[[Tensors], Tensors], batches: list[Tensors]) -> list[Tensors]:
    seen: list[Tensors] = []
    with part.register_forward_pre_hook(lambda _, given: seen.append({"inputs": given[0], MASK: given[1]})):
        for batch in batches:
            with torch.no_grad():
                run(batch)
    return seen
