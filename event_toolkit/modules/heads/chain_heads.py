"""Heads in which each tag depends on the one before."""

import torch
from allennlp.data import Vocabulary
from overrides import overrides

from event_toolkit.modules.heads.head import Gold, Head
from event_toolkit.modules.heads.softmax_head import SoftmaxHead
from event_toolkit.text.decoding import ChainDecoder, TriggerDecoder
from event_toolkit.text.tags import tag_count


class ChainHead(SoftmaxHead):
    """An I may follow only the B or I of its own type, in training and in decoding."""

    takes_sources = False
    normalise_steps: bool

    def __init__(self, vocab: Vocabulary, input_dim: int, hidden_size: int = 100) -> None:
        super().__init__(vocab, input_dim, hidden_size)
        tags = torch.arange(tag_count(len(self.types)))
        continues = (tags > 0) & (tags % 2 == 0) & ((tags[:, None] + 1) // 2 == tags // 2)
        self.forbidden: torch.Tensor
        self.register_buffer("forbidden", (tags > 0) & (tags % 2 == 0) & ~continues, persistent=False)
        self.transitions = torch.nn.Parameter(torch.zeros(len(tags), len(tags)))

    @overrides
    def decoder(self) -> TriggerDecoder:
        transitions = self._allowed().exp().tolist()
        return ChainDecoder(transitions=transitions, normalise_steps=self.normalise_steps)

    def _allowed(self) -> torch.Tensor:
        return self.transitions.masked_fill(self.forbidden, float("-inf"))

    def _after_gold(self, scores: torch.Tensor, tags: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(tokens of the batch, tags): each tag's score after the gold tag before it."""
        previous = torch.nn.functional.pad(tags, (1, -1))
        return scores[mask] + self._allowed()[previous[mask]]


@Head.register("memm")
class MemmHead(ChainHead):
    """A maximum-entropy Markov model: each step is normalised by itself."""

    normalise_steps = True

    @overrides
    def loss(self, scores: torch.Tensor, gold: Gold) -> torch.Tensor:
        tags = self._gold_tags(gold)
        return torch.nn.functional.cross_entropy(self._after_gold(scores, tags, gold.mask), tags[gold.mask])


@Head.register("crf")
class CrfHead(ChainHead):
    """AllenNLP's CRF applies its constraints only in decoding, and decodes a sentence at a time."""

    normalise_steps = False

    @overrides
    def loss(self, scores: torch.Tensor, gold: Gold) -> torch.Tensor:
        scores, tags = scores.log_softmax(-1), self._gold_tags(gold)
        gold_score = self._after_gold(scores, tags, gold.mask).gather(1, tags[gold.mask, None]).sum()
        transitions, totals = self._allowed().exp(), []
        paths = torch.zeros_like(scores[:, 0]).index_fill(1, tags.new_zeros(1), 1.0)  # as after an O
        for weights in scores.exp().unbind(1):
            paths = paths @ transitions * weights
            totals.append(paths.sum(1))
            paths = paths / totals[-1][:, None]
        return (torch.stack(totals, dim=1)[gold.mask].log().sum() - gold_score) / gold.mask.sum()
