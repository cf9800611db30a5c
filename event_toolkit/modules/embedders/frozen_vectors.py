"""Pretrained vectors that training leaves as they are."""

from typing import Any

import numpy as np
import torch
from allennlp.data import Vocabulary
from allennlp.modules.token_embedders import TokenEmbedder
from overrides import overrides

from event_toolkit.data.labels import labels_of
from event_toolkit.errors import InputError
from event_toolkit.modules.embedders.word2vec_files import read_vectors
from event_toolkit.modules.weights import Pretrained, read_pretrained
from event_toolkit.shipped import archive_path
from event_toolkit.text.features import feature_named

# Vectors are scaled to a standard deviation of 1, and stored as bytes in steps of this size.
_STEP = 1 / 24


@TokenEmbedder.register("frozen_vectors")
class FrozenVectors(TokenEmbedder):
    """A fixed table of `vector_size`, and a trained projection to `embedding_dim`.

    Words that the labels never show keep their meaning, and the table needs no optimiser step.
    `pretrained_file` is the archive of a base encoder, or a word2vec file.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int,
        vocab_namespace: str,
        pretrained_file: str | None = None,
        vector_size: int = 128,
    ) -> None:
        super().__init__()
        if feature_named(vocab_namespace).counts_values:
            raise InputError(f"Frozen vectors embed the feature base_word or base_token, not {vocab_namespace}.")
        self._namespace = vocab_namespace
        #: Many words may share a row of the table. Row 0 is zeros, for padding and unknown words.
        self.rows: torch.Tensor
        self.table: torch.Tensor
        self.register_buffer("rows", torch.zeros(2, dtype=torch.int32), persistent=False)
        self.register_buffer("table", torch.zeros(1, vector_size, dtype=torch.int8), persistent=False)
        self.projection = torch.nn.Linear(vector_size, embedding_dim, bias=False)
        if pretrained_file and archive_path(pretrained_file).name.endswith(".tar.gz"):
            self.take_table(vocab, read_pretrained(pretrained_file), pretrained_file)
        elif pretrained_file:
            self._read_table(vocab, pretrained_file)

    @overrides
    def get_output_dim(self) -> int:
        return self.projection.out_features

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        """(batch, tokens) to (batch, tokens, embedding_dim)."""
        return self.projection(self.table[self.rows[tokens].long()].float() * _STEP)

    def take_table(self, vocab: Vocabulary, base: Pretrained, source: str) -> None:
        """Use the words and the table that a base encoder has for this feature."""
        state = stored_table(base, self._namespace, source)
        vocab.add_tokens_to_namespace(labels_of(base.vocab, self._namespace), self._namespace)
        self.set_extra_state(state)

    @overrides
    def get_extra_state(self) -> Any:
        """The tables are extra state, since the config does not give their sizes."""
        return {"rows": self.rows, "table": self.table}

    @overrides
    def set_extra_state(self, state: Any) -> None:
        self.rows, self.table = (state[name].to(self.rows.device) for name in ("rows", "table"))

    def _read_table(self, vocab: Vocabulary, path: str) -> None:
        by_word = read_vectors(path, self.table.size(1))
        vectors = np.stack(list(by_word.values()))
        table, rows = np.unique(vectors, axis=0, return_inverse=True)
        table = np.pad(np.rint(table / table.std() / _STEP).clip(-127, 127).astype(np.int8), ((1, 0), (0, 0)))
        # Sorted words compress better.
        vocab.add_tokens_to_namespace(sorted(by_word), self._namespace)
        row_of = dict(zip(by_word, rows.ravel().tolist(), strict=True))
        own_rows = [1 + row_of.get(word, -1) for word in labels_of(vocab, self._namespace)]
        self.set_extra_state({"rows": torch.tensor(own_rows, dtype=torch.int32), "table": torch.from_numpy(table)})


def stored_table(base: Pretrained, feature: str, source: str) -> dict[str, torch.Tensor]:
    """A base encoder's "table", (rows, vector_size), and the "rows" of a feature's ids in it, (vocabulary,)."""
    if (state := base.weights.get(f"base.{feature}._extra_state")) is None:
        raise InputError(f"{source} has no base encoder.")
    return state
