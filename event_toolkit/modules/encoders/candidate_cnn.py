"""A max-pooled CNN with positions relative to each candidate token."""

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder

from event_toolkit.modules.encoders.encoder import Encoder, shifted
from event_toolkit.modules.encoders.neighbours import Neighbours
from event_toolkit.modules.precision import training_precision

POOLS = ("window", "sentence", "sides")
_ABSENT = -1e4


@Seq2SeqEncoder.register("candidate_cnn")
class CandidateCnn(Encoder):
    """Pools over a `window` of `reach` tokens each way, the whole `sentence`, or its two `sides` apart.

    A convolution is linear, so what a position's embedding adds to it is a bias for that distance. The sentence
    is therefore convolved once, not once for each candidate. All distances from `reach` up share one bias, so
    a running maximum stands in for the far tokens and the cost stays linear in the length.
    """

    def __init__(self, input_dim: int, filters: int, width: int = 3, pool: str = "sentence", reach: int = 4) -> None:
        if pool not in POOLS or reach < 1:
            raise ConfigurationError(f"candidate_cnn needs a reach of 1 or more, and a pool among {POOLS}.")
        super().__init__(input_dim, 2 * filters if pool == "sides" else filters)
        self.neighbours = Neighbours(input_dim, width)
        self.convolution = torch.nn.Linear(input_dim * width, filters)
        self.distance_biases = torch.nn.Parameter(torch.randn(2 * reach + 1, filters) * 0.3)
        self._pool, self._reach = pool, reach

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to (batch, tokens, filters), twice for `sides`. mask: (batch, tokens)."""
        with training_precision(self):
            convolved = self.convolution(self.neighbours(inputs, mask))
        convolved = convolved.to(inputs.dtype).masked_fill(~mask[..., None], _ABSENT)
        reach = self._reach
        by_distance = shifted(convolved, range(-reach, reach + 1), _ABSENT)
        if self._pool != "window":
            by_distance[0] = by_distance[0].cummax(1).values
            by_distance[-1] = by_distance[-1].flip(1).cummax(1).values.flip(1)
        biased = torch.stack(by_distance) + self.distance_biases[:, None, None]  # (distances, batch, tokens, filters)
        pools = biased.split([reach + 1, reach]) if self._pool == "sides" else [biased]
        return torch.cat([pool.amax(0) for pool in pools], dim=2).tanh()
