"""Encoders in a row, each sized by the one before."""

import torch
from allennlp.common import Lazy
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder

from event_toolkit.modules.encoders.encoder import Encoder, sized


@Seq2SeqEncoder.register("chain")
class EncoderChain(Encoder):
    """Dropout, with one mask a sentence, comes before each encoder that has parameters."""

    def __init__(self, input_dim: int, encoders: list[Lazy[Seq2SeqEncoder]], dropout: float = 0.0) -> None:
        super().__init__(input_dim, input_dim)
        self.encoders = torch.nn.ModuleList()
        for encoder in encoders:
            self.encoders.append(built := sized(encoder, self.output_dim))
            self.output_dim = built.get_output_dim()
        self.dropout = InputVariationalDropout(dropout)

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to (batch, tokens, output_dim). mask: (batch, tokens)."""
        for encoder in self.encoders:
            if self.training and self.dropout.p and any(True for _ in encoder.parameters()):
                inputs = self.dropout(inputs)
            # Convolutions read the padding, which must then be the same zeros as beyond a row's end.
            inputs = encoder(inputs if getattr(encoder, "ignores_padding", False) else inputs * mask[..., None], mask)
        return inputs
