"""The paper's head: a non-linear layer, then a softmax over each token's BIO tags."""

from collections.abc import Sequence

import torch
from allennlp.data import Vocabulary
from overrides import overrides

from event_toolkit.modules.heads.classifier import Classifier
from event_toolkit.modules.heads.head import Gold, Head
from event_toolkit.modules.learner import Learner
from event_toolkit.text.decoding import TagDecoder, TriggerDecoder
from event_toolkit.text.examples import Example
from event_toolkit.text.tags import tag_count, tag_ids, tags_of


@Head.register("softmax")
class SoftmaxHead(Head, Learner):
    """A `hidden_size` of 0 leaves out the non-linear layer."""

    takes_sources = True

    def __init__(self, vocab: Vocabulary, input_dim: int, hidden_size: int = 100) -> None:
        super().__init__(vocab)
        self.classifier = Classifier(input_dim, hidden_size, tag_count(len(self.types)))

    @overrides
    def learn_from(self, examples: Sequence[Example]) -> None:
        self.classifier.start_at_prior(
            [tag for example in examples for tag in tag_ids(tags_of(example), self.type_ids)]
        )

    @overrides
    def forward(self, encoded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to (batch, tokens, tags)."""
        return self.classifier(encoded)

    @overrides
    def loss(self, scores: torch.Tensor, gold: Gold) -> torch.Tensor:
        tags, log_probabilities = self._gold_tags(gold), scores.log_softmax(2)
        # In text that was not labelled for a type, O may stand for that type's B or I too.
        unlabelled = ~gold.labelled(self.types).repeat_interleave(2, dim=1)  # (batch, tags - 1)
        outside = log_probabilities[..., 0]
        if unlabelled.any():
            is_outside = torch.nn.functional.pad(unlabelled, (1, 0), value=True)
            outside = log_probabilities.masked_fill(~is_outside[:, None], float("-inf")).logsumexp(2)
        targets = (tags > 0).to(scores)  # (batch, tokens): the probability of each gold tag other than O
        for row, example in enumerate(gold.examples):
            for span in example.taggable_spans() if example.soft else ():
                targets[row, span.first : span.last + 1] *= example.probability(span.trigger)
        likelihoods = targets * log_probabilities.gather(2, tags[..., None])[..., 0] + (1 - targets) * outside
        return -(likelihoods * gold.weights()[:, None])[gold.mask].mean()

    @overrides
    def probabilities(self, scores: torch.Tensor) -> torch.Tensor:
        return scores.softmax(-1)

    @overrides
    def decoder(self) -> TriggerDecoder:
        return TagDecoder()

    def _gold_tags(self, gold: Gold) -> torch.Tensor:
        return gold.tags(self.type_ids)
