import torch

from event_toolkit.training.nadam import Nadam


def test_nadam_takes_torchs_steps():
    torch.manual_seed(0)
    start = torch.randn(20, dtype=torch.float64)
    ours, theirs = (torch.nn.Parameter(start.clone()) for _ in range(2))
    for weight, optimizer in ((ours, Nadam([("weight", ours)], lr=0.01)), (theirs, torch.optim.NAdam([theirs], 0.01))):
        for _ in range(200):
            optimizer.zero_grad()
            ((weight - 3) ** 2 + (5 * weight).sin()).sum().backward()
            optimizer.step()
    assert not torch.allclose(ours, start, atol=0.01)
    torch.testing.assert_close(ours, theirs, atol=1e-5, rtol=0)


def test_an_overflow_under_amp_skips_the_step():
    weight = torch.nn.Parameter(torch.ones(3))
    optimizer, scaler = Nadam([("weight", weight)], lr=0.1), torch.amp.GradScaler("cpu")
    for factor in (1.0, float("inf"), 1.0):
        optimizer.zero_grad()
        scaler.scale((factor * weight).sum()).backward()
        scaler.step(optimizer)
        scaler.update()
    assert weight.isfinite().all()
    assert optimizer.state[weight]["step"] == 2
