"""The corpora that one training run reads."""

from dataclasses import dataclass

from allennlp.common import FromParams

from event_toolkit.errors import InputError


@dataclass(frozen=True)
class Source(FromParams):
    """A corpus, and how to learn from it."""

    path: str
    #: Multiplies its loss.
    weight: float = 1.0
    #: How many times an epoch reads it.
    repeats: int = 1
    #: Hold it in memory and shuffle its documents. A loader that streams shuffles only a part at a time.
    shuffle: bool = False
    #: The `score` of each event and argument is its target, as for a teacher's predictions.
    soft: bool = False
    #: The only types that it was labelled for. It teaches nothing about the others.
    types: list[str] | None = None
    #: It is raw text without any event.
    event_free: bool = False
    format: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.weight <= 0 or self.repeats < 1:
            raise InputError(f"{self.path}: a source needs a weight above 0, and 1 repeat or more.")


@dataclass(frozen=True)
class Mixture:
    """The reader's input for training: the main corpus, and the sources. One of them may describe it."""

    path: str
    sources: tuple[Source, ...]
    #: Spread each source's documents over the epoch, for a loader that shuffles only a part at a time.
    interleave: bool

    def __str__(self) -> str:
        return self.path
