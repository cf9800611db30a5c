"""Scaled dot-product self-attention."""

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder

from event_toolkit.modules.encoders.encoder import Encoder


@Seq2SeqEncoder.register("self_attention")
class SelfAttention(Encoder):
    """By default the paper's `softmax(X Xᵀ / √d) X`, which has no parameters.

    `projections` learns the queries, keys, values and output, and `residual` adds the input to the result.
    """

    ignores_padding = True

    def __init__(self, input_dim: int, num_heads: int = 1, projections: bool = False, residual: bool = False) -> None:
        super().__init__(input_dim, input_dim)
        if num_heads < 1 or input_dim % num_heads:
            raise ConfigurationError(f"self_attention cannot share {input_dim} dimensions among {num_heads} heads.")
        self._num_heads, self._residual = num_heads, residual
        self.query, self.key, self.value, self.output = (
            torch.nn.Linear(input_dim, input_dim) if projections else torch.nn.Identity() for _ in range(4)
        )
        self.softmax = torch.nn.Softmax(dim=-1)  # a module, so that a hook can watch the weights

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) in and out. mask: (batch, tokens)."""
        batch, length = mask.shape
        head_dim = self.input_dim // self._num_heads
        queries, keys, values = (  # (batch, heads, tokens, head_dim)
            project(inputs).reshape(batch, length, self._num_heads, head_dim).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        similarities = queries @ keys.transpose(2, 3) * head_dim**-0.5
        weights = self.softmax(similarities.masked_fill(~mask[:, None, None], float("-inf")))
        attended = self.output((weights @ values).transpose(1, 2).reshape(batch, length, self.input_dim))
        return inputs + attended if self._residual else attended
