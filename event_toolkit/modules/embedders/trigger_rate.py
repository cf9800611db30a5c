"""How often a word was a trigger in training."""

from collections import Counter
from collections.abc import Sequence

import torch
from allennlp.data import Vocabulary
from allennlp.modules.token_embedders import TokenEmbedder
from overrides import overrides

from event_toolkit.modules.learner import Learner
from event_toolkit.text.examples import Example
from event_toolkit.text.features import feature_named


@TokenEmbedder.register("trigger_rate")
class TriggerRate(TokenEmbedder, Learner):
    """One number. It is shrunk toward 0, lest a word seen once give its own answer away."""

    def __init__(self, vocab: Vocabulary, vocab_namespace: str = "tokens", shrinkage: float = 3.0) -> None:
        super().__init__()
        self._ids = vocab.get_token_to_index_vocabulary(vocab_namespace)
        self._feature, self._shrinkage = feature_named(vocab_namespace), shrinkage
        self.rates: torch.Tensor
        self.register_buffer("rates", torch.zeros(len(self._ids), 1))

    @overrides
    def get_output_dim(self) -> int:
        return 1

    @overrides
    def learn_from(self, examples: Sequence[Example]) -> None:
        seen: Counter[int] = Counter()
        in_trigger: Counter[int] = Counter()
        for example in examples:
            ids = self._feature.ids(example.segment, self._ids)["tokens"].tolist()
            seen.update(ids)
            in_trigger.update(id for span in example.taggable_spans() for id in ids[span.first : span.last + 1])
        for id, count in in_trigger.items():
            self.rates[id] = (count - 1) / (seen[id] + self._shrinkage)

    def extend_vocab(self, vocab: Vocabulary, **_: object) -> None:
        """AllenNLP calls this when a trained model meets new words."""
        self.rates = torch.nn.functional.pad(self.rates, (0, 0, 0, len(self._ids) - len(self.rates)))

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        """(batch, tokens) to (batch, tokens, 1)."""
        return torch.nn.functional.embedding(tokens, self.rates)
