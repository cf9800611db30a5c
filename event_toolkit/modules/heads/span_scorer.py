"""A score for each label on each span: what triggers and arguments share."""

from collections.abc import Mapping
from typing import NamedTuple

import torch

from event_toolkit.modules.heads.classifier import Classifier
from event_toolkit.modules.precision import training_precision

_ABSENT = -1e4
_FLOOR = -20  # below this a sigmoid is a denormal number, which is slow
_INSIDE_SCALE = 0.25  # a span adds up many inside scores, so each must move less than its two edge scores


class Place(NamedTuple):
    """An index into the scores."""

    row: int
    first: int
    #: The width less 1.
    extent: int
    label: int


class SpanScorer(torch.nn.Module):
    """A span's score adds up those of its first token, its last token, each token in it, and its width.

    Each token also has scores for any label, so that rare labels learn their boundaries from the others.
    """

    def __init__(self, input_dim: int, hidden_size: int, labels: int, max_width: int) -> None:
        super().__init__()
        self.parts = Classifier(input_dim, hidden_size, (1 + labels) * 3)
        self.widths = torch.nn.Parameter(torch.zeros(max_width, labels))

    def start_at_prior(self, places: list[Place], tokens: int) -> None:
        """Set the score of each width and label from how often a token starts such a span."""
        counts = torch.zeros_like(self.widths)
        counts.index_put_(self._index(places)[2:], counts.new_ones(()), accumulate=True)
        self.widths.data.copy_(((counts + 0.1) / tokens).log())

    def hidden(self, encoded: torch.Tensor) -> torch.Tensor:
        """(rows, tokens, input_dim) to (rows, tokens, hidden_size)."""
        with training_precision(self):
            return self.parts.hidden(encoded).to(encoded.dtype)

    def forward(self, hidden: torch.Tensor, mask: torch.Tensor, labels: torch.Tensor | None = None) -> torch.Tensor:
        """(rows, first token, width - 1, labels). Given `labels`, (rows, slots), each row scores only its own."""
        rows, length = mask.shape
        parts = self.parts.output(hidden).view(rows, length, -1, 3)  # (rows, tokens, 1 + labels, first|last|inside)
        shared, parts = parts[:, :, :1], parts[:, :, 1:]
        widths: torch.Tensor = self.widths
        if labels is not None:
            parts = parts.gather(2, labels[:, None, :, None].expand(-1, length, -1, 3))
            widths = widths.t()[labels].transpose(1, 2)[:, None]  # (rows, 1, widths, slots)
        first, last, inside = (parts + shared).unbind(3)  # (rows, tokens, labels)
        so_far = (_INSIDE_SCALE * inside).cumsum(1)
        opening, closing = first - so_far, (last + so_far).masked_fill(~mask[..., None], _ABSENT)
        closing = torch.nn.functional.pad(closing, (0, 0, 0, len(self.widths) - 1), value=_ABSENT)
        firsts, extents = (torch.arange(count, device=mask.device) for count in (length, self.widths.size(0)))
        lasts = firsts[:, None] + extents
        closings = closing.index_select(1, lasts.flatten()).view(rows, length, self.widths.size(0), -1)
        return opening[:, :, None] + closings + widths

    def loss(self, scores: torch.Tensor, targets: Mapping[Place, float], weights: torch.Tensor) -> torch.Tensor:
        """Binary cross-entropy, summed, without a target tensor of nearly all zeros. weights: (rows, labels)."""
        targets = {place: target for place, target in targets.items() if place.extent < len(self.widths)}
        index = self._index(list(targets))
        as_negatives = torch.nn.functional.softplus(scores.clamp_min(_FLOOR)).sum((1, 2))  # (rows, labels)
        positives = scores[index] * scores.new_tensor(list(targets.values())) * weights[index[0], index[3]]
        return (as_negatives * weights).sum() - positives.sum()

    def probabilities(self, scores: torch.Tensor) -> torch.Tensor:
        """The same shape as the scores."""
        return scores.clamp_min(_FLOOR).sigmoid()

    def _index(self, places: list[Place]) -> tuple[torch.Tensor, ...]:
        narrow = [place for place in places if place.extent < len(self.widths)]
        return torch.tensor(narrow, dtype=torch.long, device=self.widths.device).view(-1, 4).unbind(1)
