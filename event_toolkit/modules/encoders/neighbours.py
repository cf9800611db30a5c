"""A token with its neighbours."""

import torch
from allennlp.modules import Seq2SeqEncoder

from event_toolkit.modules.encoders.encoder import Encoder, shifted


@Seq2SeqEncoder.register("neighbours")
class Neighbours(Encoder):
    """Joins the vectors of `width` tokens around each token."""

    ignores_padding = True

    def __init__(self, input_dim: int, width: int = 3) -> None:
        super().__init__(input_dim, input_dim * width)
        self._offsets = range(-((width - 1) // 2), width // 2 + 1)

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to (batch, tokens, width * input_dim). mask: (batch, tokens)."""
        return torch.cat(shifted(inputs * mask[..., None], self._offsets), dim=2)
