"""A BiLSTM that is fast on a CPU."""

import torch
from allennlp.modules import Seq2SeqEncoder
from torch.nn.functional import pad

from event_toolkit.modules.encoders.encoder import Encoder
from event_toolkit.modules.precision import training_precision


@Seq2SeqEncoder.register("bilstm")
class BiLstm(Encoder):
    """Gives what a packed bidirectional LSTM gives.

    Packed sequences miss oneDNN's kernels. Two one-way LSTMs on padded rows use them, and padding cannot
    reach a token, because the second one reads each row reversed within its own length.
    """

    ignores_padding = True

    def __init__(self, input_dim: int, hidden_size: int) -> None:
        super().__init__(input_dim, 2 * hidden_size)
        self.rightward = torch.nn.LSTM(input_dim, hidden_size)
        self.leftward = torch.nn.LSTM(input_dim, hidden_size)

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to (batch, tokens, 2 * hidden_size). mask: (batch, tokens)."""
        if not self.training:
            return self._both_ways(inputs, mask)
        # oneDNN builds a kernel for each new shape, which costs as much as running it. Rounded shapes recur.
        batch, length = mask.shape
        padding = (0, -length % 4, 0, -batch % 8)
        return self._both_ways(pad(inputs, (0, 0, *padding)), pad(mask, padding))[:batch, :length]

    def _both_ways(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        batch, length = mask.shape
        steps = torch.arange(length, device=mask.device)[:, None]
        rows = torch.arange(batch, device=mask.device)
        # (tokens, batch): the place that each step of the leftward LSTM reads. Mirroring twice undoes it.
        mirror = torch.where(mask.t(), mask.sum(1) - 1 - steps, steps)
        mirrored_rows = (mirror * batch + rows).flatten()

        def mirrored(states: torch.Tensor) -> torch.Tensor:
            return states.flatten(0, 1).index_select(0, mirrored_rows).view(length, batch, states.size(2))

        inputs = inputs.transpose(0, 1).contiguous()  # (tokens, batch, dim)
        with training_precision(self):
            rightward, _ = self.rightward(inputs)
            leftward, _ = self.leftward(mirrored(inputs))
        return torch.cat([rightward, mirrored(leftward)], dim=2).transpose(0, 1).to(inputs.dtype)
