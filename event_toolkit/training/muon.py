"""An optimizer that fits a small network in fewer steps."""

import re
from typing import Any

import torch
from allennlp.training.optimizers import Optimizer
from overrides import overrides

from event_toolkit.modules.precision import HAS_BFLOAT16
from event_toolkit.training.nadam import Nadam

_HIDDEN_MATRICES = r"\.weight_(ih|hh)|\.(hidden\.0|tokens|trigger|query|key|value)\.weight$"
_MOMENTUM = 0.95
_STEP_SIZE = 0.2  # the root mean square of a typical Adam step, so that both take the same learning rate
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5


@Optimizer.register("muon")
class Muon(Nadam):
    """Muon (Jordan et al., 2024) for the matrices of hidden layers, and Nadam for all other parameters.

    `matrices` is a regular expression for their names, and `weight_decay` applies to them alone.
    `torch.optim.Muon` takes nothing but matrices, and always multiplies in bfloat16, which most CPUs do slowly.
    """

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        matrices: str = _HIDDEN_MATRICES,
        weight_decay: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(model_parameters, **kwargs)
        self._weight_decay = weight_decay
        self._matrices = {each for name, each in model_parameters if each.dim() == 2 and re.search(matrices, name)}

    @torch.no_grad()
    @overrides(check_signature=False)
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                if matrix in self._matrices and matrix.grad is not None:
                    self._step_matrix(matrix, matrix.grad, group["lr"])
                    matrix.grad = None  # so that Nadam leaves it alone
        super().step()

    def _step_matrix(self, matrix: torch.Tensor, gradient: torch.Tensor, lr: float) -> None:
        if not self.state[matrix]:  # Adam loads no state that lacks a step
            self.state[matrix] = {"step": torch.zeros(()), "momentum": torch.zeros_like(matrix)}
        momentum = self.state[matrix]["momentum"].lerp_(gradient, 1 - _MOMENTUM)
        direction = _orthogonalised(gradient.lerp(momentum, _MOMENTUM))
        matrix.mul_(1 - lr * self._weight_decay).sub_(direction, alpha=lr * _STEP_SIZE * max(matrix.shape) ** 0.5)


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """A matrix of the same shape and singular vectors, whose singular values are all near 1."""
    if matrix.size(0) > matrix.size(1):
        return _orthogonalised(matrix.t()).t()
    a, b, c = _NEWTON_SCHULZ
    result = (matrix / matrix.norm().clamp_min(1e-12)).to(torch.bfloat16 if HAS_BFLOAT16 else matrix.dtype)
    for _ in range(_ITERATIONS):
        gram = result @ result.t()
        result = a * result + (b * gram + c * gram @ gram) @ result
    return result.to(matrix.dtype)
