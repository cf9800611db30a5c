"""The base classes of decoders, and their registry. A decoder is a dataclass whose fields JSON can hold."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from event_toolkit.registry import Registry
from event_toolkit.text.examples import TokenArgument
from event_toolkit.text.features import Arrays
from event_toolkit.text.segments import Segment

Mask = NDArray[np.bool_]
Probabilities = NDArray[np.float32]
#: Runs a stage of the network, "triggers" or "arguments", from named inputs to named outputs.
Network = Callable[[str, Arrays], Arrays]


class Proposal(NamedTuple):
    """A label on the tokens from `first` to `last`, inclusive, of one row of a batch."""

    row: int
    first: int
    last: int
    label: int
    score: float


class Decoder:
    def with_floor(self, floor: float) -> Self:
        """A decoder that also reports unlikely spans, down to this probability, where it can. A student learns them."""
        return self


class TriggerDecoder(Decoder):
    def propose(self, probabilities: Probabilities, mask: Mask, segments: Sequence[Segment]) -> Iterable[Proposal]:
        """The triggers of a batch, with type ids as labels.

        probabilities: (batch, tokens, ...), as the head gives them. mask: (batch, tokens).
        """
        raise NotImplementedError


class ArgumentDecoder(Decoder):
    def propose(self, outputs: Arrays, mask: Mask, types: Sequence[int]) -> list[list[list[TokenArgument]]]:
        """For each trigger, the arguments of each of its events. A trigger has at least one event.

        outputs: the argument head's, each with a row for each trigger. mask: (triggers, tokens).
        """
        raise NotImplementedError


DECODERS: Registry[type[Decoder]] = Registry("decoder")
