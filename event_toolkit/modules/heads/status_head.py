"""Whether each event happened."""

import torch
from allennlp.common import FromParams
from allennlp.data import Vocabulary

from event_toolkit.data.labels import STATUSES, labels_of
from event_toolkit.modules.heads.classifier import Classifier
from event_toolkit.modules.heads.head import Gold


class StatusHead(torch.nn.Module, FromParams):
    """A softmax over the statuses, read at a trigger's first token. `weight` scales its loss."""

    def __init__(self, vocab: Vocabulary, input_dim: int, hidden_size: int = 64, weight: float = 0.3) -> None:
        super().__init__()
        self.statuses, self._weight = labels_of(vocab, STATUSES), weight
        self.classifier = Classifier(input_dim, hidden_size, len(self.statuses))

    def forward(self, encoded: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to probabilities, (batch, tokens, statuses)."""
        return self.classifier(encoded).softmax(-1)

    def loss(self, encoded: torch.Tensor, gold: Gold) -> torch.Tensor:
        """The batch's loss, as a mean over its tokens. An event without a status teaches nothing."""
        weights = {
            (row, span.first, self.statuses.index(event.status)): example.weight * example.probability(span.trigger)
            for row, example in enumerate(gold.examples)
            # Of the triggers that start at one token, the likeliest comes last and gives the weight.
            for span in sorted(example.spans, key=lambda span: example.probability(span.trigger))
            for event in example.events[span.trigger]
            if event.status in self.statuses
        }
        rows, firsts, statuses = torch.tensor(list(weights), dtype=torch.long, device=encoded.device).view(-1, 3).t()
        losses = torch.nn.functional.cross_entropy(self.classifier(encoded[rows, firsts]), statuses, reduction="none")
        return self._weight * (losses * encoded.new_tensor(list(weights.values()))).sum() / gold.mask.sum()
