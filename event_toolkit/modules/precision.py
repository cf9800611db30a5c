"""Faster training on CPUs that multiply bfloat16 natively."""

import torch

HAS_BFLOAT16 = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))


def training_precision(module: torch.nn.Module) -> torch.autocast:
    """Weights stay float32, and so does everything outside training."""
    return torch.autocast("cpu", torch.bfloat16, enabled=module.training and HAS_BFLOAT16)
