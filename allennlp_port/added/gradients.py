"""Clipping by norm with sparse gradients, which torch's own function no longer takes."""

from collections.abc import Iterable

import torch


def clip_grad_norm_(parameters: Iterable[torch.Tensor], max_norm: float) -> torch.Tensor:
    """Scale the gradients in place to a total norm of at most `max_norm`, and return their norm before that."""
    parameters = list(parameters)
    if not any(each.grad is not None and each.grad.is_sparse for each in parameters):
        return torch.nn.utils.clip_grad_norm_(parameters, max_norm)
    gradients = [each.grad for each in parameters if each.grad is not None]
    # A sparse gradient has a row for each use of a word, and those add up.
    norm = torch.nn.utils.get_total_norm([each.coalesce().values() if each.is_sparse else each for each in gradients])
    scale = (max_norm / (norm + 1e-6)).clamp(max=1)
    for gradient in gradients:
        gradient.mul_(scale.to(gradient.device))
    return norm
