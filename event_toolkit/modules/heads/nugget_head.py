"""The head of Nugget Proposal Networks (Lin et al.)."""

from collections.abc import Sequence

import torch
from allennlp.data import Vocabulary
from overrides import overrides

from event_toolkit.modules.encoders.encoder import shifted
from event_toolkit.modules.heads.classifier import Classifier
from event_toolkit.modules.heads.head import Gold, Head
from event_toolkit.modules.learner import Learner
from event_toolkit.text.decoding import SpanDecoder, TriggerDecoder
from event_toolkit.text.examples import Example

_UNTYPED = -100


@Head.register("nugget")
class NuggetHead(Head, Learner):
    """Each character proposes the trigger around it, by width and by its own place in it, and types it.

    The input's halves describe the character and its word. Each of the two tasks mixes them by its own gate.
    """

    def __init__(self, vocab: Vocabulary, input_dim: int, max_width: int = 4) -> None:
        super().__init__(vocab)
        self.max_width: int = max_width
        nuggets = [(width, place) for width in range(1, max_width + 1) for place in range(width)]
        self._nugget_ids = {nugget: id for id, nugget in enumerate(nuggets, start=1)}  # 0 is no trigger
        self._sizes = [len(nuggets) + 1, len(self.types)]
        self.gates = torch.nn.Linear(input_dim, input_dim)
        self.proposer, self.typer = (Classifier(input_dim // 2, 0, size) for size in self._sizes)

    @overrides
    def learn_from(self, examples: Sequence[Example]) -> None:
        self.proposer.start_at_prior([nugget for example in examples for nugget, _ in self._labels(example)])

    @overrides
    def forward(self, encoded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        character, word = encoded.chunk(2, dim=2)
        for_nugget, for_type = (word.lerp(character, gate) for gate in self.gates(encoded).sigmoid().chunk(2, dim=2))
        return torch.cat([self.proposer(for_nugget), self.typer(for_type)], dim=2)

    @overrides
    def loss(self, scores: torch.Tensor, gold: Gold) -> torch.Tensor:
        labels = torch.tensor([pair for each in gold.examples for pair in self._labels(each)], device=scores.device)
        tasks = zip(scores[gold.mask].split(self._sizes, dim=1), labels.unbind(1), strict=True)
        losses = [torch.nn.functional.cross_entropy(*task, ignore_index=_UNTYPED, reduction="sum") for task in tasks]
        return torch.stack(losses).sum() / len(labels)

    @overrides
    def probabilities(self, scores: torch.Tensor) -> torch.Tensor:
        """A span is as likely as the surest character that proposes it makes it."""
        nuggets, types = (_only_likeliest(part.softmax(2)) for part in scores.split(self._sizes, dim=2))
        by_width = []
        for width in range(1, self.max_width + 1):
            proposals = [
                shifted(nuggets[..., self._nugget_ids[width, place], None] * types, range(place, place + 1))[0]
                for place in range(width)
            ]
            by_width.append(torch.stack(proposals).amax(0))
        return torch.stack(by_width, dim=2)

    @overrides
    def decoder(self) -> TriggerDecoder:
        return SpanDecoder(threshold=0.0)

    def _labels(self, example: Example) -> list[tuple[int, int]]:
        labels = [(0, _UNTYPED)] * len(example.segment.tokens)
        for first, last, trigger, _ in example.taggable_spans():
            width, type_id = last - first + 1, self.type_ids.get(trigger.type, _UNTYPED)
            labels[first : last + 1] = [(self._nugget_ids.get((width, place), 0), type_id) for place in range(width)]
        return labels


def _only_likeliest(probabilities: torch.Tensor) -> torch.Tensor:
    return probabilities * (probabilities == probabilities.amax(2, keepdim=True))
