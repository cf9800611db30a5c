"""A detector on torch, from a model archive."""

import random
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock, Thread

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch, Instance
from allennlp.models.archival import load_archive
from overrides import overrides

from event_toolkit.data.event_reader import EventReader
from event_toolkit.data.fields import SegmentField
from event_toolkit.errors import ForeignModelError, InputError
from event_toolkit.inference.attention import attention_from, attention_layer
from event_toolkit.inference.batching import batch_tokens_for
from event_toolkit.inference.detector import Detector
from event_toolkit.models.event_detector import EventDetector
from event_toolkit.modules.embedders.transformer import Transformer
from event_toolkit.text.decoding import Network
from event_toolkit.text.features import Arrays, Featuriser
from event_toolkit.text.features.featuriser import flattened
from event_toolkit.text.segments import Segment

# A plugin's part may branch on its input, which a trace would miss.
_TRACED_PACKAGES = {"event_toolkit", "torch", "allennlp"}

_changing_threads = Lock()


class ArchiveDetector(Detector):
    """A detector that still has its AllenNLP `model` and `reader`, and its training `config` if it was loaded."""

    def __init__(self, model: EventDetector, reader: EventReader, config: dict | None = None) -> None:
        self.model, self.reader, self.config = model.eval(), reader, config or {}
        own = Featuriser({name: model.vocab.get_token_to_index_vocabulary(name) for name in reader.features})
        featuriser = _WithStockIndexers(own, model, reader) if reader.stock_indexers else own
        super().__init__(reader.pipeline, featuriser, model.network, model.decoder())
        self.batch_tokens = batch_tokens_for(reader.features, next(model.parameters()).is_cuda)
        if layer := attention_layer(model):
            self.attention = partial(attention_from, layer, self)

    @overrides
    def _network_for_large_input(self) -> Network | None:
        """ONNX Runtime is faster on a CPU. A model that does not trace stays on torch."""
        from event_toolkit.inference.onnx_detector import OnnxNetwork
        from event_toolkit.inference.tracing import trace_stages

        if _packages_in(self.model) <= _TRACED_PACKAGES and not next(self.model.parameters()).is_cuda:
            with suppress(InputError), _one_torch_thread():
                return OnnxNetwork(trace_stages(self.model, self))
        return None

    @overrides
    def _on_one_core(self) -> AbstractContextManager[None]:
        return _one_torch_thread()

    @overrides
    def _start_worker(self) -> None:
        with _changing_threads:
            default = torch.get_num_threads()
            torch.set_num_threads(1)
            # That also set the default of threads yet to start. Another thread can put it back, and leave ours.
            (restorer := Thread(target=torch.set_num_threads, args=[default])).start()
            restorer.join()


def _packages_in(module: torch.nn.Module) -> set[str]:
    """Where its parts come from. Our own embedder counts as one part, with the transformer inside it."""
    inner = () if isinstance(module, Transformer) else map(_packages_in, module.children())
    return {type(module).__module__.partition(".")[0]}.union(*inner)


@dataclass(frozen=True)
class _WithStockIndexers:
    """Our features, and what the reader's stock indexers give."""

    featuriser: Featuriser
    model: EventDetector
    reader: EventReader

    def __call__(self, segments: Sequence[Segment]) -> Arrays:
        fields = list(map(SegmentField, segments))
        for field in fields:
            field.token_indexers = self.reader.stock_indexers
        batch = Batch([Instance({"tokens": field}) for field in fields])
        batch.index_instances(self.model.vocab)
        tensors: dict = batch.as_tensor_dict()
        return self.featuriser(segments) | {name: each.numpy() for name, each in flattened(tensors["tokens"]).items()}


def load_archive_detector(
    path: Path, device: str | int | None, overrides: str = "", weights_file: str | None = None
) -> ArchiveDetector:
    """See `event_toolkit.load`."""
    cuda_device = cuda_device_of(device)
    try:
        with _keeping_random_state(), _one_torch_thread():
            archive = load_archive(path, cuda_device, overrides, weights_file or "")
    except (RuntimeError, ConfigurationError) as error:  # no archive, or weights that do not fit its config
        raise InputError(f"{path} cannot be loaded. {error}") from error
    model, reader = archive.model, archive.validation_dataset_reader
    if not (isinstance(model, EventDetector) and isinstance(reader, EventReader)):
        raise ForeignModelError(f"{path} holds a {type(model).__name__}, not an event detector.")
    return ArchiveDetector(model, reader, archive.config.as_dict(quiet=True))


def cuda_device_of(device: str | int | None) -> int:
    """AllenNLP's number for a device."""
    gpus = torch.cuda.device_count()
    choices = {"cpu": -1, "-1": -1} | {name: gpu for gpu in range(gpus) for name in (str(gpu), f"cuda:{gpu}")}
    choices |= {"None": 0, "cuda": 0} if gpus else {"None": -1}
    if str(device) not in choices:
        known = ", ".join(["cpu", *(f"cuda:{gpu}" for gpu in range(gpus))])
        raise InputError(f"There is no device {device} here. Choose from: {known}.")
    return choices[str(device)]


@contextmanager
def _one_torch_thread() -> Iterator[None]:
    """More would hang in a process that was forked after torch had used them."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@contextmanager
def _keeping_random_state() -> Iterator[None]:
    """Building a model draws random numbers."""
    state = random.getstate()
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        random.setstate(state)
