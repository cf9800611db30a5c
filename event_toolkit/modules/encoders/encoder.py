"""The bookkeeping that our encoders share."""

import torch
from allennlp.common import Lazy
from allennlp.common.checks import check_dimensions_match
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides


class Encoder(Seq2SeqEncoder):
    """A subclass gives its two sizes and writes `forward(inputs, mask)`."""

    #: Set this to spare the zeroing of padded places, if their values cannot reach any token.
    ignores_padding = False

    def __init__(self, input_dim: int, output_dim: int) -> None:
        super().__init__()
        self.input_dim, self.output_dim = input_dim, output_dim

    @overrides
    def get_input_dim(self) -> int:
        return self.input_dim

    @overrides
    def get_output_dim(self) -> int:
        return self.output_dim

    @overrides
    def is_bidirectional(self) -> bool:
        """Each of ours reads both sides of a token. AllenNLP's `compose` takes only encoders that agree on this."""
        return True


def sized(encoder: Lazy[Seq2SeqEncoder], input_dim: int) -> Seq2SeqEncoder:
    """Stock RNNs call the size `input_size`, and the rest `input_dim`."""
    built = encoder.construct(input_dim=input_dim, input_size=input_dim)
    check_dimensions_match(input_dim, built.get_input_dim(), "the size before it", f"{type(built).__name__}'s input")
    return built


def shifted(values: torch.Tensor, offsets: range, fill: float = 0.0) -> list[torch.Tensor]:
    """For each offset, the (batch, tokens, dim) tensor whose token `t` holds that of `t + offset`."""
    before, after = max(0, -offsets[0]), max(0, offsets[-1])
    padded = torch.nn.functional.pad(values, (0, 0, before, after), value=fill)
    return [padded[:, before + offset : offset - after or None] for offset in offsets]
