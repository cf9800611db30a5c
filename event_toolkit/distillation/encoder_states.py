"""The states that a plain Hugging Face encoder gives our tokens."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from numpy.typing import NDArray

from event_toolkit.data.states_reader import PIPELINE
from event_toolkit.documents import Document
from event_toolkit.inference.archive_detector import cuda_device_of
from event_toolkit.inference.batching import batch_tokens_for, length_batches
from event_toolkit.modules.embedders.hugging_face import pretrained_encoder
from event_toolkit.modules.embedders.transformer import token_states
from event_toolkit.modules.heads.head import Tensors
from event_toolkit.text.decoding import Network
from event_toolkit.text.features import Arrays, Featuriser
from event_toolkit.text.features.featuriser import nested

States = NDArray[np.float32]


class EncoderStates:
    """Runs on torch on a GPU. On a CPU it runs as int8 on ONNX Runtime, which is nearly twice as fast."""

    def __init__(self, name: str, layers: int | None, device: str | None) -> None:
        transformer, tokenizer = pretrained_encoder(name, layers)
        self._transformer, self._featuriser = transformer.eval(), Featuriser({"word_pieces": {tokenizer: 0}})
        self._gpu = cuda_device_of(device)
        self._network: Network = self._on_gpu if self._gpu >= 0 else self._as_int8()

    def __call__(self, documents: Sequence[Document]) -> States:
        """(tokens, hidden_size), for the tokens of all the documents in order."""
        segments = [segment for document in documents for segment in PIPELINE.segments(document)]
        states: dict[object, States] = {}
        for batch in length_batches(segments, None, batch_tokens_for(self._featuriser.vocabularies, self._gpu >= 0)):
            rows = self._network("states", self._featuriser(batch))["states"]
            states |= {segment: row[: len(segment.tokens)] for segment, row in zip(batch, rows, strict=True)}
        return np.concatenate([states[segment] for segment in segments])

    def _outputs(self, inputs: Tensors) -> Tensors:
        return {"states": token_states(self._transformer, **nested(inputs)["word_pieces"])}

    def _on_gpu(self, stage: str, inputs: Arrays) -> Arrays:
        self._transformer.cuda(self._gpu)
        tensors = {name: torch.from_numpy(array).cuda(self._gpu) for name, array in inputs.items()}
        with torch.inference_mode():
            return {name: tensor.cpu().numpy() for name, tensor in self._outputs(tensors).items()}

    def _as_int8(self) -> Network:
        from event_toolkit.inference.exporting import quantise
        from event_toolkit.inference.onnx_detector import OnnxNetwork
        from event_toolkit.inference.tracing import trace, trial_batches

        network = trace(self._transformer, self._outputs, trial_batches(PIPELINE, self._featuriser))
        with TemporaryDirectory() as folder:
            quantise(network, path := Path(folder, "states.onnx"))
            return OnnxNetwork({"states": path.read_bytes()})


def principal_projection(states: States, size: int) -> tuple[States, States]:
    """The `mean` and the `matrix` with which `(states - mean) @ matrix` standardises and keeps `size` components.

    states: (tokens, hidden_size). The matrix is (hidden_size, size), with zeros where there are fewer components.
    """
    mean, deviation = states.mean(0), states.std(0) + 1e-6
    standardised = (states - mean) / deviation
    _, components = np.linalg.eigh(standardised.T @ standardised)  # the largest last
    matrix = components[:, ::-1][:, :size] / deviation[:, None]
    return mean, np.pad(matrix, ((0, 0), (0, size - matrix.shape[1])))
