import pytest
import torch

from event_toolkit.training.muon import Muon
from event_toolkit.training.nadam import Nadam

MATRIX = "encoder.rightward.weight_hh_l0"


def descend(optimizer, weights, steps):
    for _ in range(steps):
        optimizer.zero_grad()
        sum(((weight - torch.arange(weight.size(-1))) ** 4).sum() for weight in weights).backward()
        optimizer.step()


def twins(*shape):
    start = torch.randn(shape, generator=torch.Generator().manual_seed(0))
    return torch.nn.Parameter(start.clone()), torch.nn.Parameter(start.clone()), start


@pytest.mark.parametrize("shape", [(12, 5), (5, 12)])
def test_a_hidden_matrix_takes_torchs_muon_steps(shape):
    ours, theirs, start = twins(*shape)
    descend(Muon([(MATRIX, ours)], lr=0.02, weight_decay=0.5), [ours], 30)
    descend(torch.optim.Muon([theirs], 0.02, 0.5, adjust_lr_fn="match_rms_adamw"), [theirs], 30)
    assert (ours - theirs).norm() < 0.03 * (theirs - start).norm()


def test_an_embedding_takes_nadams_steps():
    name = "embedder.token_embedder_tokens.weight"
    ours, theirs, start = twins(12, 5)
    descend(Muon([(name, ours)], lr=0.02, weight_decay=0.5), [ours], 30)
    descend(Nadam([(name, theirs)], lr=0.02), [theirs], 30)
    assert torch.equal(ours, theirs) and not torch.equal(ours, start)


def test_a_checkpoint_keeps_the_momentum():
    whole, resumed, _ = twins(12, 5)
    descend(Muon([(MATRIX, whole)], lr=0.02), [whole], 10)
    descend(first := Muon([(MATRIX, resumed)], lr=0.02), [resumed], 5)
    (second := Muon([(MATRIX, resumed)], lr=0.02)).load_state_dict(first.state_dict())
    descend(second, [resumed], 5)
    assert torch.equal(whole, resumed)
