"""The likeliest sequence of BIO tags, where each tag depends on the one before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from event_toolkit.text.decoding.decoder import DECODERS, Mask, Probabilities, Proposal, TriggerDecoder
from event_toolkit.text.decoding.tag_decoder import proposals_from_tags
from event_toolkit.text.segments import Segment

Weights = NDArray[np.float64]


@DECODERS.register("chain")
@dataclass(frozen=True)
class ChainDecoder(TriggerDecoder):
    """Reads (batch, tokens, tags). A step weighs `transitions[previous][tag] * probabilities[tag]`.

    A sentence starts as after an O. A MEMM normalises each step; a CRF only the whole path.
    """

    transitions: list[list[float]]
    normalise_steps: bool

    def propose(self, probabilities: Probabilities, mask: Mask, segments: Sequence[Segment]) -> Iterator[Proposal]:
        return proposals_from_tags(*self.best_tags_and_marginals(probabilities, mask))

    def best_tags_and_marginals(self, probabilities: Probabilities, mask: Mask) -> tuple[NDArray[np.integer], Weights]:
        """Viterbi and forward-backward in one sweep each way, rescaled at each step against underflow."""
        transitions = np.array(self.transitions)
        entering = np.maximum(probabilities.transpose(1, 0, 2), 1e-30).astype(np.float64)  # (tokens, batch, tags)
        leaving = 1 / (entering @ transitions.T) if self.normalise_steps else np.ones_like(entering)
        present = mask.T[..., None]

        best = total = np.eye(len(transitions))[np.zeros(len(mask), int)]
        sources, marginals = np.empty(entering.shape, int), np.empty_like(entering)
        for step in range(len(entering)):
            paths = (best * leaving[step])[:, None, :] * transitions.T  # (batch, tag, previous)
            sources[step] = paths.argmax(-1)
            best = np.where(present[step], _rescaled(paths.max(-1) * entering[step]), best)
            total = marginals[step] = _rescaled((total * leaving[step]) @ transitions * entering[step])

        tags, tag, rest = np.empty(mask.T.shape, int), best.argmax(-1), np.ones_like(total)
        for step in reversed(range(len(entering))):
            tags[step], marginals[step] = tag, _rescaled(marginals[step] * rest)
            tag = np.where(mask[:, step], sources[step, np.arange(len(mask)), tag], tag)
            rest = np.where(present[step], _rescaled((rest * entering[step]) @ transitions.T * leaving[step]), rest)
        return tags.T * mask, marginals.transpose(1, 0, 2)


def _rescaled(weights: Weights) -> Weights:
    return weights / weights.sum(-1, keepdims=True)
