"""Tagging without BIO: each token is a trigger by itself, or none."""

import torch
from overrides import overrides

from event_toolkit.modules.heads.head import Gold, Head
from event_toolkit.modules.heads.softmax_head import SoftmaxHead


@Head.register("token")
class TokenHead(SoftmaxHead):
    """A softmax head that has no I tags: each token of a longer trigger is taught as a B."""

    max_width = 1

    @overrides
    def forward(self, encoded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        scores = super().forward(encoded, mask)
        return scores.masked_fill(_is_inside(torch.arange(scores.size(2), device=scores.device)), float("-inf"))

    @overrides
    def _gold_tags(self, gold: Gold) -> torch.Tensor:
        tags = super()._gold_tags(gold)
        return tags - _is_inside(tags).long()


def _is_inside(tags: torch.Tensor) -> torch.Tensor:
    return (tags > 0) & (tags % 2 == 0)
