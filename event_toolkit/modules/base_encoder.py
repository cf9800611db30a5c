"""A small pretrained encoder that a model starts from."""

import torch
from allennlp.common import FromParams
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.modules import InputVariationalDropout

from event_toolkit.modules.embedders.frozen_vectors import FrozenVectors
from event_toolkit.modules.encoders.bilstm import BiLstm
from event_toolkit.modules.weights import inherit, read_pretrained
from event_toolkit.text.features.lexical import BASE_FEATURES

_PLACES = "BMES"


class BaseEncoder(torch.nn.Module, FromParams):
    """Frozen character and word vectors, projected and summed, and then residual BiLSTMs.

    It starts from `pretrained_file`, an archive that `allennlp distill` made. To make one, `characters` and `words`
    name word2vec files instead.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        pretrained_file: str | None = None,
        characters: dict[str, str] | None = None,
        words: dict[str, str] | None = None,
        size: int = 256,
        layers: int = 2,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.size = size
        self.base_token = FrozenVectors(vocab, size, "base_token", (characters or {}).get("pretrained_file"))
        self.base_word = FrozenVectors(vocab, size, "base_word", (words or {}).get("pretrained_file"))
        vocab.add_tokens_to_namespace(list(_PLACES), "base_place")
        self.base_place = torch.nn.Embedding(vocab.get_vocab_size("base_place"), size)
        torch.nn.init.normal_(self.base_place.weight, std=0.3)
        self.layers = torch.nn.ModuleList(BiLstm(size, size // 2) for _ in range(layers))
        self.dropout = InputVariationalDropout(dropout)
        if pretrained_file:
            base = read_pretrained(pretrained_file)
            self.base_token.take_table(vocab, base, pretrained_file)
            self.base_word.take_table(vocab, base, pretrained_file)
            own = {name.removeprefix("base."): each for name, each in base.weights.items() if name.startswith("base.")}
            inherit(self, own, pretrained_file)

    def embed(self, inputs: TextFieldTensors) -> torch.Tensor:
        """The ids of `BASE_FEATURES`, each (batch, tokens), to (batch, tokens, size)."""
        token, word, place = (inputs[name]["tokens"] for name in BASE_FEATURES)
        return self.base_token(token) + self.base_word(word) + self.base_place(place)

    def forward(self, embedded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, size) in and out. mask: (batch, tokens)."""
        for layer in self.layers:
            embedded = embedded + layer(self.dropout(embedded) if self.training else embedded, mask)
        return embedded
