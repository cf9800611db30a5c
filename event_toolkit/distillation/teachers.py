"""The two kinds of teacher. Each is plain data, so that Dask can send it, and loads its model where it runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np

from event_toolkit.data.states_reader import STATE_STEP
from event_toolkit.distillation.encoder_states import EncoderStates, principal_projection
from event_toolkit.documents import Document
from event_toolkit.formats import jsonl
from event_toolkit.formats.digests import digest_of
from event_toolkit.formats.files import open_output, replacing
from event_toolkit.inference import load
from event_toolkit.inference.detector import Detector
from event_toolkit.registry import import_package
from event_toolkit.shipped import model_path
from event_toolkit.text.decoding.event_decoder import FLOOR

#: A student's last layer cannot give more independent numbers than it has inputs.
STATE_SIZE = 256

_loading = Lock()


@dataclass(frozen=True)
class EventTeacher:
    """A trained detector. Its answer is the documents with its events, unlikely ones too, each with its score."""

    model: str
    device: str | None = None
    packages: tuple[str, ...] = ()

    def key(self) -> str:
        """The same for teachers that give the same answers."""
        return digest_of(model_path(self.model), settings=FLOOR)

    def prepare(self, documents: Sequence[Document], folder: Path) -> None:
        """Nothing is needed before the first answer."""

    def answer(self, documents: Sequence[Document], path: Path) -> None:
        """Write the answer to `path`, a JSONL file, whole or not at all."""
        with _loading:
            detector = _detector(self)
        with open_output(path) as file:
            jsonl.write(detector.pipe(documents), file)


@dataclass(frozen=True)
class StateTeacher:
    """A Hugging Face encoder. Its answer is each token's state after `layers`, standardised and reduced by PCA."""

    model: str
    layers: int | None = None
    device: str | None = None

    def key(self) -> str:
        """The same for teachers that give the same answers. A name on the hub stands for its content."""
        content = digest_of(self.model) if Path(self.model).exists() else self.model
        return digest_of(settings=[content, self.layers, STATE_SIZE, STATE_STEP])

    def prepare(self, documents: Sequence[Document], folder: Path) -> None:
        """Fit the PCA, on the first text that this teacher reads."""
        if not (folder / "projection.npz").exists():
            mean, matrix = principal_projection(_encoder(self)(documents), STATE_SIZE)
            _save(folder / "projection.npz", lambda file: np.savez(file, mean=mean, matrix=matrix))

    def answer(self, documents: Sequence[Document], path: Path) -> None:
        """Write the documents to `path`, and beside it their states as bytes, (tokens, STATE_SIZE)."""
        with _loading:
            encoder = _encoder(self)
        projection = np.load(path.with_name("projection.npz"))
        states = (encoder(documents) - projection["mean"]) @ projection["matrix"]
        stored = np.rint(states / STATE_STEP).clip(-127, 127).astype(np.int8)
        _save(path.with_suffix(".npy"), lambda file: np.save(file, stored))
        with open_output(path) as file:  # last, since it marks the answer as whole
            jsonl.write(documents, file)


Teacher = EventTeacher | StateTeacher


@lru_cache(maxsize=1)
def _detector(teacher: EventTeacher) -> Detector:
    for package in teacher.packages:
        import_package(package)
    detector = load(teacher.model, device=teacher.device)
    detector.decoder = detector.decoder.for_teaching()
    detector.threads = 1  # each core has a shard of its own
    return detector


@lru_cache(maxsize=1)
def _encoder(teacher: StateTeacher) -> EncoderStates:
    return EncoderStates(teacher.model, teacher.layers, teacher.device)


def _save(path: Path, write: Callable) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        write(file)
