"""A pretrained Hugging Face encoder, aligned to our tokens."""

from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.modules.token_embedders import TokenEmbedder
from overrides import overrides

from event_toolkit.errors import InputError
from event_toolkit.modules.embedders.hugging_face import (
    lowercasing,
    pretrained_encoder,
    stored_config,
    untrained_encoder,
)
from event_toolkit.modules.precision import training_precision
from event_toolkit.text.features import feature_named
from event_toolkit.text.features.word_pieces import WordPieces


@TokenEmbedder.register("transformer")
class Transformer(TokenEmbedder):
    """Reads the feature `word_pieces`. Each token gets the state of the piece that holds its first character.

    `layers` keeps only the lowest layers, and `trained_layers` freezes all but the highest of those.
    `dropout` replaces the encoder's own, which is slow on a CPU.
    AllenNLP leaves `pretrained_file` out when it loads an archive. The state dict then gives the encoder's
    config, and the vocabulary its tokenizer, so that nothing is downloaded.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        pretrained_file: str | None = None,
        embedding_dim: int = 256,
        layers: int | None = None,
        trained_layers: int | None = None,
        dropout: float = 0.0,
        vocab_namespace: str = "word_pieces",
    ) -> None:
        super().__init__()
        if not isinstance(feature_named(vocab_namespace), WordPieces):
            raise InputError(f"A transformer embeds the feature word_pieces, not {vocab_namespace}.")
        self._vocab, self._namespace = vocab, vocab_namespace
        self._trained_layers, self._dropout = trained_layers, dropout
        self.norm = torch.nn.LayerNorm(embedding_dim)
        if pretrained_file:
            transformer, tokenizer = pretrained_encoder(pretrained_file, layers)
            vocab.add_token_to_namespace(tokenizer, vocab_namespace)
            self._set_transformer(transformer)

    @overrides
    def get_output_dim(self) -> int:
        return len(self.norm.weight)

    def forward(self, tokens: torch.Tensor, windows: torch.Tensor, pieces: torch.Tensor) -> torch.Tensor:
        """The arrays of `word_pieces`, each with a batch axis, to (batch, tokens, embedding_dim)."""
        with training_precision(self):
            states = self.projection(token_states(self.transformer, tokens, windows, pieces))
        return self.norm(states.float())

    @overrides
    def get_extra_state(self) -> Any:
        return {"config": stored_config(self.transformer)}

    @overrides
    def set_extra_state(self, state: Any) -> None:
        if "tokenizer" in state:  # format 1 kept it here, and gave it lower case only
            self._vocab.add_token_to_namespace(lowercasing(state["tokenizer"]), self._namespace)
        if not hasattr(self, "transformer"):
            self._set_transformer(untrained_encoder(state["config"]))
            self.to(self.norm.weight.device).train(self.training)

    def _set_transformer(self, transformer: Any) -> None:
        if getattr(transformer, "pooler", None) is not None:
            transformer.pooler = None
        self.transformer = transformer
        self.projection = torch.nn.Linear(transformer.config.hidden_size, self.get_output_dim())
        for part in transformer.modules():
            if isinstance(part, torch.nn.Dropout):
                part.p = self._dropout
        if self._trained_layers is not None:
            layers = next(part for part in transformer.modules() if isinstance(part, torch.nn.ModuleList))
            transformer.requires_grad_(False)
            layers[max(0, len(layers) - self._trained_layers) :].requires_grad_(True)


def token_states(transformer: Any, tokens: torch.Tensor, windows: torch.Tensor, pieces: torch.Tensor) -> torch.Tensor:
    """The transformer's last state for each token, (batch, tokens, hidden_size).

    tokens, windows: (batch, tokens). pieces: (batch, windows, pieces). See `word_pieces`.
    """
    batch, window_count, length = pieces.shape
    rows = pieces.flatten(0, 1)  # (batch * windows, pieces)
    # A window that is all padding attends to its first place, since attention to nothing is NaN.
    mask = (rows > 0) | (torch.arange(length, device=rows.device) == 0)
    states = transformer(input_ids=(rows - 1).clamp_min(0), attention_mask=mask.long()).last_hidden_state
    own_rows = torch.arange(batch, device=rows.device)[:, None] * window_count + windows
    return states.flatten(0, 1)[own_rows * length + (tokens - 1).clamp_min(0)]
