"""A head for overlapping triggers, and spans with several types."""

from collections.abc import Sequence

import torch
from allennlp.data import Vocabulary
from overrides import overrides

from event_toolkit.data.labels import TRIGGER_WIDTHS, widest
from event_toolkit.modules.heads.head import Gold, Head
from event_toolkit.modules.heads.span_scorer import Place, SpanScorer
from event_toolkit.modules.learner import Learner
from event_toolkit.text.decoding import SpanDecoder, TriggerDecoder
from event_toolkit.text.examples import Example


@Head.register("spans")
class SpanHead(Head, Learner):
    """A sigmoid for each type on each span of up to `max_width` tokens: by default, the widest in training."""

    takes_sources = True

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        hidden_size: int = 128,
        max_width: int | None = None,
        threshold: float = 0.5,
    ) -> None:
        super().__init__(vocab)
        self.max_width = max_width or widest(vocab, TRIGGER_WIDTHS, at_least=8, at_most=40)
        self.scorer = SpanScorer(input_dim, hidden_size, len(self.types), self.max_width)
        self._threshold = threshold

    @overrides
    def learn_from(self, examples: Sequence[Example]) -> None:
        self.scorer.start_at_prior(list(self._targets(examples)), sum(len(each.segment.tokens) for each in examples))

    @overrides
    def forward(self, encoded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to (batch, first token, width - 1, types)."""
        return self.scorer(self.scorer.hidden(encoded), mask)

    @overrides
    def loss(self, scores: torch.Tensor, gold: Gold) -> torch.Tensor:
        weights = gold.weights()[:, None] * gold.labelled(self.types)
        return self.scorer.loss(scores, self._targets(gold.examples), weights) / gold.mask.sum()

    @overrides
    def probabilities(self, scores: torch.Tensor) -> torch.Tensor:
        return self.scorer.probabilities(scores)

    @overrides
    def decoder(self) -> TriggerDecoder:
        return SpanDecoder(self._threshold)

    def _targets(self, examples: Sequence[Example]) -> dict[Place, float]:
        return {
            Place(row, first, last - first, self.type_ids[trigger.type]): example.probability(trigger)
            for row, example in enumerate(examples)
            for first, last, trigger, _ in example.spans
            if trigger.type in self.type_ids
        }
