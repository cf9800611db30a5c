"""Everything that the port registers can be built and stepped. A new name without settings here fails."""

import io

import pytest
import torch
from allennlp.common import FromParams, Params
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.momentum_schedulers import MomentumScheduler
from allennlp.training.optimizers import Optimizer

import event_toolkit.plugin  # noqa: F401

OPTIMIZERS = {
    "multi": {
        "optimizers": {"default": {"type": "adam"}, "bias": {"type": "sgd", "lr": 0.1}},
        "parameter_groups": [[["bias"], {"optimizer_name": "bias"}]],
    },
    "sgd": {"lr": 0.1},
}
WARMUP = {"num_warmup_steps": 2, "num_training_steps": 9}
SCHEDULERS = {
    "combined": {"schedulers": [[2, {"type": "exponential"}], [2, {"type": "step", "step_size": 1}]]},
    "constant_with_warmup": {"num_warmup_steps": 2},
    "cosine": {"t_initial": 3},
    "cosine_hard_restarts_with_warmup": WARMUP,
    "cosine_with_warmup": WARMUP,
    "inverted_triangular": {"cool_down": 2, "warm_up": 2},
    "linear_with_warmup": {"warmup_steps": 2},
    "multi_step": {"milestones": [1]},
    "noam": {"model_size": 4, "warmup_steps": 2},
    "reduce_on_plateau": {"patience": 0, "verbose": True},
    "step": {"step_size": 1},
}
RNN = {"input_size": 4, "hidden_size": 3}
ENCODERS = {
    "alternating_lstm": {**RNN, "num_layers": 2},
    "augmented_lstm": RNN,
    "compose": {"encoders": [{"type": "lstm", **RNN}, {"type": "pass_through", "input_dim": 3}]},
    "feedforward": {"feedforward": {"input_dim": 4, "num_layers": 1, "hidden_dims": 3, "activations": "tanh"}},
    "gated-cnn-encoder": {"input_dim": 4, "layers": [[[2, 4]]]},
    "gru": RNN,
    "lstm": RNN,
    "pass_through": {"input_dim": 4},
    "pytorch_transformer": {"input_dim": 4, "num_layers": 1, "feedforward_hidden_dim": 8, "num_attention_heads": 2},
    "rnn": RNN,
    "stacked_bidirectional_lstm": {**RNN, "num_layers": 2},
}


def stock_names(base):
    return [
        name for name in base.list_available() if base.resolve_class_name(name)[0].__module__.startswith("allennlp.")
    ]


def build(base, name, settings, **extras):
    return base.from_params(Params({"type": name, **settings.get(name, {})}).duplicate(), **extras)


def reloaded(state):
    buffer = io.BytesIO()
    torch.save(state, buffer)
    return torch.load(io.BytesIO(buffer.getvalue()), weights_only=False)


@pytest.mark.parametrize("name", stock_names(Optimizer))
def test_optimizer_lowers_the_loss(name):
    torch.manual_seed(0)
    layer = torch.nn.Embedding(2, 4, sparse=True) if name == "sparse_adam" else torch.nn.Linear(2, 4)
    inputs = torch.tensor([0, 1]) if name == "sparse_adam" else torch.ones(2)
    optimizer = build(Optimizer, name, OPTIMIZERS, model_parameters=list(layer.named_parameters()))
    losses = []
    for _ in range(3):
        optimizer.zero_grad()
        losses.append(layer(inputs).square().sum())
        losses[-1].backward()
        optimizer.step()
        optimizer.load_state_dict(reloaded(optimizer.state_dict()))
    assert losses[2] < losses[1] < losses[0]


@pytest.mark.parametrize(
    ("base", "name"),
    [(base, name) for base in (LearningRateScheduler, MomentumScheduler) for name in stock_names(base)],
)
def test_scheduler_moves_its_value(base, name):
    optimizer = torch.optim.SGD(torch.nn.Linear(2, 2).parameters(), lr=0.1, momentum=0.9)
    scheduler = build(base, name, SCHEDULERS, optimizer=optimizer, num_epochs=4, num_steps_per_epoch=2)
    values = []
    for step in range(1, 7):
        scheduler.step_batch(step)
        optimizer.step()
        if step % 2 == 0:
            scheduler.step(1.0)
            scheduler.load_state_dict(reloaded(scheduler.state_dict()))
        values.append(optimizer.param_groups[0]["lr" if base is LearningRateScheduler else "momentum"])
    assert all(0 <= value < 1 for value in values)
    assert (len(set(values)) == 1) == (name == "constant")


@pytest.mark.parametrize("name", sorted({*stock_names(Seq2SeqEncoder), "augmented_lstm"}))
def test_encoder_passes_gradients(name):
    torch.manual_seed(0)
    encoder = build(Seq2SeqEncoder, name, ENCODERS)
    inputs = torch.randn(2, 5, 4, requires_grad=True)
    outputs = encoder(inputs, torch.arange(5) < torch.tensor([[5], [3]]))
    assert outputs.shape == (2, 5, encoder.get_output_dim())
    outputs[..., 0].sum().backward()
    assert inputs.grad.isfinite().all() and inputs.grad.any()


def test_adamw_without_bias_correction_is_refused():
    with pytest.raises(ConfigurationError, match="always corrects"):
        Optimizer.from_params(Params({"type": "huggingface_adamw", "correct_bias": False}), model_parameters=[])


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ConfigurationError, match="did you mean 'adagrad'"):
        Optimizer.by_name("adagard")


def test_arguments_annotated_with_a_bar_are_constructed():
    class Stack(FromParams):
        def __init__(self, first: Seq2SeqEncoder | None = None, rest: list[Seq2SeqEncoder | int] | None = None):
            self.parts = [first, *rest]

    encoder = {"type": "pass_through", "input_dim": 4}
    first, second, third = Stack.from_params(Params({"first": dict(encoder), "rest": [dict(encoder), 3]})).parts
    assert (first.get_output_dim(), second.get_output_dim(), third) == (4, 4, 3)
