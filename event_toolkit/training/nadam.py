"""The paper's optimizer."""

from typing import Any

import torch
from allennlp.training.optimizers import Optimizer, ParameterGroupsType, make_parameter_groups
from overrides import overrides

MOMENTUM_DECAY = 0.004


@Optimizer.register("nadam")
class Nadam(Optimizer, torch.optim.Adam):
    """Takes the steps of `torch.optim.NAdam`, which has no fused kernel and is slow on a large vocabulary.

    Nadam steps along a mix of the momentum and the gradient. That mix is Adam's momentum under a smaller beta,
    so each step runs Adam's fused kernel with that beta and then takes the extra gradient out of the momentum.
    """

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        parameter_groups: ParameterGroupsType | None = None,
        lr: float = 0.002,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
    ) -> None:
        super().__init__(make_parameter_groups(model_parameters, parameter_groups), lr, betas, eps, fused=True)
        # Under `use_amp` the fused kernel would skip an overflowed step, but the correction below would not.
        self._step_supports_amp_scaling = False

    @overrides(check_signature=False)
    def step(self) -> None:  # type: ignore[override]
        for parameter in (each for group in self.param_groups for each in group["params"]):
            if parameter.grad is not None and parameter.grad.is_sparse:
                parameter.grad = parameter.grad.to_dense()
        settings = [{"lr": group["lr"], "betas": group["betas"]} for group in self.param_groups]
        gradient_shares = list(map(self._set_for_adam, self.param_groups))
        super().step()
        for group, own_settings, share in zip(self.param_groups, settings, gradient_shares, strict=True):
            group.update(own_settings)
            for parameter in group["params"]:
                if parameter.grad is not None:
                    self.state[parameter]["exp_avg"].lerp_(parameter.grad, -share / (1 - share))

    @staticmethod
    def _set_for_adam(group: dict[str, Any]) -> float:
        """Advance Dozat's momentum schedule, and return the gradient's share of this step."""
        beta1, beta2 = group["betas"]
        step = group["steps"] = group.get("steps", 0) + 1
        mu, next_mu = (beta1 * (1 - 0.5 * 0.96 ** (at * MOMENTUM_DECAY)) for at in (step, step + 1))
        product = group["mu_product"] = group.get("mu_product", 1.0) * mu
        gradient_weight, momentum_weight = (1 - mu) / (1 - product), next_mu / (1 - product * next_mu)
        share = gradient_weight / (gradient_weight + momentum_weight)
        beta = beta1 * (1 - share)
        group.update(betas=(beta, beta2), lr=group["lr"] * (gradient_weight + momentum_weight) * (1 - beta**step))
        return share
