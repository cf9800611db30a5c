"""The last layers of a head."""

import torch


class Classifier(torch.nn.Module):
    """A tanh layer, unless `hidden_size` is 0, and then a score for each class."""

    def __init__(self, input_dim: int, hidden_size: int, classes: int) -> None:
        super().__init__()
        layers = [torch.nn.Linear(input_dim, hidden_size), torch.nn.Tanh()] if hidden_size else []
        self.hidden = torch.nn.Sequential(*layers)
        self.output = torch.nn.Linear(hidden_size or input_dim, classes)

    def start_at_prior(self, labels: list[int]) -> None:
        """Set the biases from the labels' counts, so that training need not first learn how rare triggers are."""
        counts = torch.tensor(labels).bincount(minlength=self.output.out_features) + 1
        self.output.bias.data.copy_((counts / counts.sum()).log())

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """(..., input_dim) to (..., classes)."""
        return self.output(self.hidden(inputs))
