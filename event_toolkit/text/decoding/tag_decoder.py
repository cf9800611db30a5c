"""Each token's likeliest BIO tag."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from event_toolkit.text.decoding.decoder import DECODERS, Mask, Probabilities, Proposal, TriggerDecoder
from event_toolkit.text.segments import Segment
from event_toolkit.text.tags import tagged_spans


@DECODERS.register("tags")
@dataclass(frozen=True)
class TagDecoder(TriggerDecoder):
    """Reads (batch, tokens, tags)."""

    def propose(self, probabilities: Probabilities, mask: Mask, segments: Sequence[Segment]) -> Iterator[Proposal]:
        return proposals_from_tags(probabilities.argmax(-1) * mask, probabilities)


def proposals_from_tags(tags: NDArray[np.integer], probabilities: NDArray[np.floating]) -> Iterator[Proposal]:
    """A span scores as its least sure tag."""
    chosen = np.take_along_axis(probabilities, tags[..., None], axis=-1)[..., 0]
    for row, first, last, type_id in tagged_spans(tags):
        yield Proposal(row, first, last, type_id, min(chosen[row, first : last + 1].tolist()))
