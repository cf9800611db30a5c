"""Parts that count something in the training data before gradient descent starts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from overrides import overrides

from event_toolkit.text.examples import Example


class Learner(ABC):
    """Any module of a model may be one. What it learns belongs in its state dict, which the archive keeps."""

    @abstractmethod
    def learn_from(self, examples: Sequence[Example]) -> None:
        """Called once before training, with the training examples, or an even sample of them if they are streamed."""


class Table(torch.nn.Module):
    """Plain data, by text, in the state dict."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[str, Any] = {}

    @overrides
    def get_extra_state(self) -> Any:
        return self.entries

    @overrides
    def set_extra_state(self, state: Any) -> None:
        self.entries = state
