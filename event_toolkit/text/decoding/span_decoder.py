"""Every likely span, so that triggers may overlap and a span may have several types."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from event_toolkit.text.decoding.decoder import DECODERS, Mask, Probabilities, Proposal, TriggerDecoder
from event_toolkit.text.segments import Segment


@DECODERS.register("spans")
@dataclass(frozen=True)
class SpanDecoder(TriggerDecoder):
    """Reads (batch, first token, width - 1, types)."""

    threshold: float
    floor: float = 1.0

    def propose(self, probabilities: Probabilities, mask: Mask, segments: Sequence[Segment]) -> Iterator[Proposal]:
        return likely_spans(probabilities, mask, self.threshold, self.floor)

    def with_floor(self, floor: float) -> "SpanDecoder":
        return replace(self, floor=floor)


def likely_spans(probabilities: Probabilities, mask: Mask, threshold: float, floor: float) -> Iterator[Proposal]:
    """The spans above the threshold, the likeliest first. Of overlapping spans with one label, the likeliest is kept.

    The spans between a lower `floor` and the threshold follow. They may overlap, since each has a share of the doubt.
    probabilities: (rows, first token, width - 1, labels). mask: (rows, tokens).
    """
    lengths = mask.sum(1).tolist()
    likely = np.flatnonzero(probabilities > min(threshold, floor))
    likely = likely[np.argsort(-probabilities.flat[likely], kind="stable")]
    places = np.transpose(np.unravel_index(likely, probabilities.shape)).tolist()
    taken: set[tuple[int, int, int]] = set()
    for (row, first, extent, label), score in zip(places, probabilities.flat[likely].tolist(), strict=True):
        claimed = {(row, token, label) for token in range(first, first + extent + 1) if score > threshold}
        if first + extent < lengths[row] and taken.isdisjoint(claimed):
            taken |= claimed
            yield Proposal(row, first, first + extent, label, score)
