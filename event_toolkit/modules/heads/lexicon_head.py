"""The pattern-matching floor: the trigger words of the training data."""

from collections import Counter
from collections.abc import Sequence

import torch
from allennlp.data import Vocabulary
from overrides import overrides

from event_toolkit.modules.heads.head import Gold, Head
from event_toolkit.modules.learner import Learner, Table
from event_toolkit.text.decoding import LexiconDecoder, TriggerDecoder
from event_toolkit.text.decoding.lexicon_decoder import matches, prefixes_of
from event_toolkit.text.examples import Example


@Head.register("lexicon")
class LexiconHead(Head, Learner):
    """Lists each text with its commonest type, if at least `min_rate` of its occurrences are triggers of that type."""

    def __init__(self, vocab: Vocabulary, min_rate: float) -> None:
        super().__init__(vocab)
        self.lexicon, self._min_rate = Table(), min_rate

    @overrides
    def learn_from(self, examples: Sequence[Example]) -> None:
        as_trigger = Counter(
            (example.segment.text(span.first, span.last), span.trigger.type)
            for example in examples
            for span in example.spans
        )
        prefixes = prefixes_of({text for text, _ in as_trigger})
        seen = Counter(each.segment.text(*match) for each in examples for match in matches(each.segment, prefixes))
        self.lexicon.entries = {
            text: (self.type_ids[type], min(1.0, count / seen[text]))
            for (text, type), count in reversed(as_trigger.most_common())
            if count >= self._min_rate * seen[text]
        }

    @overrides
    def forward(self, encoded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return encoded

    @overrides
    def loss(self, scores: torch.Tensor, gold: Gold) -> torch.Tensor:
        return 0 * scores.sum()  # nothing is left to learn, but the trainer wants a gradient

    @overrides
    def probabilities(self, scores: torch.Tensor) -> torch.Tensor:
        return scores

    @overrides
    def decoder(self) -> TriggerDecoder:
        return LexiconDecoder(entries=self.lexicon.entries)
