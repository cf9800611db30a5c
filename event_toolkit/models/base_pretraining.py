"""Making a base encoder: it learns to give a large encoder's state for each token."""

from typing import Any

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from overrides import overrides

from event_toolkit.data.states_reader import STATE_STEP
from event_toolkit.modules.base_encoder import BaseEncoder


@Model.register("base_pretraining")
class BasePretraining(Model):
    """A base encoder and one linear layer, with the mean squared error as its loss."""

    def __init__(self, vocab: Vocabulary, base: BaseEncoder, state_size: int = 256, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self.base, self.output = base, torch.nn.Linear(base.size, state_size)

    @overrides(check_signature=False)
    def forward(self, tokens: TextFieldTensors, states: torch.Tensor) -> dict[str, torch.Tensor]:
        """The "loss" of a batch of the reader `teacher_states`. states: (batch, tokens, state_size)."""
        mask = tokens["base_token"]["tokens"] > 0
        predicted = self.output(self.base(self.base.embed(tokens), mask)[mask])
        return {"loss": torch.nn.functional.mse_loss(predicted, states[mask] * STATE_STEP)}
