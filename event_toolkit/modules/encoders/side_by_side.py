"""Encoders beside each other, their outputs joined."""

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder

from event_toolkit.modules.encoders.encoder import Encoder, sized


@Seq2SeqEncoder.register("side_by_side")
class SideBySide(Encoder):
    """Each encoder reads the whole input or, with `split`, a slice of that size."""

    def __init__(self, input_dim: int, encoders: list[Lazy[Seq2SeqEncoder]], split: list[int] | None = None) -> None:
        if split is not None and (sum(split), len(split)) != (input_dim, len(encoders)):
            raise ConfigurationError(f"split needs {len(encoders)} sizes that add up to {input_dim}, not {split}.")
        built = list(map(sized, encoders, split or [input_dim] * len(encoders)))
        super().__init__(input_dim, sum(encoder.get_output_dim() for encoder in built))
        self.encoders, self._split = torch.nn.ModuleList(built), split

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to (batch, tokens, the sum of the encoders' sizes). mask: (batch, tokens)."""
        parts = inputs.split(self._split, dim=2) if self._split else [inputs] * len(self.encoders)
        return torch.cat([encoder(part, mask) for encoder, part in zip(self.encoders, parts, strict=True)], dim=2)
