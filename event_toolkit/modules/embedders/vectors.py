"""A vector for each value of a feature."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import torch
from allennlp.data import Vocabulary
from allennlp.modules.token_embedders import TokenEmbedder
from overrides import overrides

from event_toolkit.data.feature_indexer import count_ids
from event_toolkit.errors import InputError
from event_toolkit.modules.embedders.word2vec_files import read_vectors
from event_toolkit.modules.learner import Learner
from event_toolkit.text.examples import Example
from event_toolkit.text.features import UNKNOWN, feature_named
from event_toolkit.text.features.feature import number_shape


@TokenEmbedder.register("vectors")
class Vectors(TokenEmbedder, Learner):
    """An embedding with word dropout, so that it also learns what to make of unknown words.

    In training, a value seen `n` times is replaced by UNKNOWN with probability `word_dropout / (word_dropout + n)`.
    The first `keep_words` words of the `pretrained_file` are kept even if training never saw them.
    The vectors of a wide feature's values are summed, or joined if `join` is set.
    `spread` is the name that `init_std` has in archives of format 1.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int,
        vocab_namespace: str = "tokens",
        pretrained_file: str | None = None,
        keep_words: int = 0,
        init_std: float = 0.3,
        word_dropout: float = 1.0,
        join: bool = False,
        spread: float | None = None,
    ) -> None:
        super().__init__()
        self._namespace, self._word_dropout, self._join = vocab_namespace, word_dropout, join
        self._width = feature_named(vocab_namespace).width
        self._ids = vocab.get_token_to_index_vocabulary(vocab_namespace)
        pretrained = read_vectors(pretrained_file, embedding_dim) if pretrained_file else {}
        seen = [word for word in pretrained if word in self._ids]
        if pretrained_file and not seen:
            raise InputError(f"{pretrained_file} has a vector for none of the training data's {vocab_namespace}.")
        self._pretrained_file, self._pretrained_ids = pretrained_file, [self._ids[word] for word in seen]
        # The file's order follows the counts of a text, and that may be the user's own.
        kept = sorted(word for word in islice(pretrained, keep_words) if word == number_shape(word))
        vocab.add_tokens_to_namespace(kept, vocab_namespace)

        weight = torch.randn(len(self._ids), embedding_dim)
        if words := list(dict.fromkeys(seen + kept)):
            vectors = torch.from_numpy(np.stack([pretrained[word] for word in words]))
            weight[[self._ids[word] for word in words]] = vectors / vectors.std()
        self.weight = torch.nn.Parameter(weight * (init_std if spread is None else spread))
        self.dropout_rates: torch.Tensor
        self.register_buffer("dropout_rates", torch.zeros(len(weight)), persistent=False)

    @overrides
    def get_output_dim(self) -> int:
        return self.weight.size(1) * (self._width if self._join else 1)

    @overrides
    def learn_from(self, examples: Sequence[Example]) -> None:
        counts = count_ids(self._namespace, [example.segment for example in examples], self._ids)
        seen = np.flatnonzero(counts)
        self.dropout_rates[seen] = self.dropout_rates.new_tensor(
            self._word_dropout / (self._word_dropout + counts[seen])
        )
        if self._pretrained_file:
            covered = counts[self._pretrained_ids]
            words, text = f"{np.count_nonzero(covered):,} of {len(seen):,}", f"{covered.sum() / counts.sum():.1%}"
            print(f"{self._pretrained_file} covers {words} training words, {text} of the text.")

    def extend_vocab(self, vocab: Vocabulary, **_: object) -> None:
        """AllenNLP calls this when a trained model meets new words. They start as UNKNOWN."""
        if new := len(self._ids) - len(self.weight):
            self.weight = torch.nn.Parameter(torch.cat([self.weight.data, self.weight.data[[UNKNOWN] * new]]))
            self.dropout_rates = torch.nn.functional.pad(self.dropout_rates, (0, new))

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        """(batch, tokens), or (batch, tokens, width), to (batch, tokens, output_dim)."""
        if self.training:
            tokens = tokens.masked_fill(torch.bernoulli(self.dropout_rates[tokens]).bool(), UNKNOWN)
        vectors = torch.nn.functional.embedding(tokens, self.weight)
        if self._width == 1:
            return vectors
        return vectors.flatten(2) if self._join else vectors.sum(2)
