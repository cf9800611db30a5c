"""Starting from the weights of a trained model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import torch
from allennlp.data import Vocabulary
from allennlp.models.archival import extracted_archive

from event_toolkit.errors import InputError
from event_toolkit.modules.learner import Table
from event_toolkit.shipped import archive_path


class Pretrained(NamedTuple):
    weights: dict[str, Any]
    vocab: Vocabulary


def read_pretrained(name: str) -> Pretrained:
    """The state dict and the vocabulary of an archive, or of a shipped model by its name."""
    with extracted_archive(archive_path(name)) as folder:
        weights = torch.load(Path(folder, "weights.th"), map_location="cpu", weights_only=True)
        return Pretrained(weights, Vocabulary.from_files(Path(folder, "vocabulary")))


def weights_for(vocab: Vocabulary, name: str) -> dict[str, Any]:
    """An archive's state dict, for a model whose vocabulary begins with the archive's."""
    weights, old = read_pretrained(name)
    for namespace in old.get_namespaces():
        if (
            not old.get_token_to_index_vocabulary(namespace).items()
            <= vocab.get_token_to_index_vocabulary(namespace).items()
        ):
            raise InputError(f"{name} numbers its {namespace} otherwise. Set vocabulary.directory to that archive.")
    return weights


def inherit(module: torch.nn.Module, weights: Mapping[str, Any], source: str) -> None:
    """Load `weights` into a module that may have more words and labels, and more parts.

    New words and labels have the last ids, so each old tensor fills the leading corner of its new one.
    """
    for name, part in list(module.named_modules()):
        if (state := weights.get(f"{name}._extra_state")) is not None:
            part.set_extra_state(state | part.entries if isinstance(part, Table) else state)
    tensors = module.state_dict()
    for name, old in weights.items():
        if torch.is_tensor(old):
            if name not in tensors or not _can_grow(module.get_submodule(name.rpartition(".")[0]), old, tensors[name]):
                new = f"needs {tuple(tensors[name].shape)}" if name in tensors else "has no such part"
                raise InputError(
                    f"{source} has {name} of shape {tuple(old.shape)}, but this config {new}. "
                    "A trained model keeps its parts and their sizes. For others, train a new one."
                )
            tensors[name][*map(slice, old.shape)] = old


def _can_grow(owner: torch.nn.Module, old: torch.Tensor, new: torch.Tensor) -> bool:
    """Tables may grow, and so may a layer's outputs. A hidden size shows as another layer's inputs."""
    if isinstance(owner, torch.nn.RNNBase) or old.dim() != new.dim():
        return old.shape == new.shape
    if isinstance(owner, torch.nn.Linear | torch.nn.Conv1d) and old.shape[1:] != new.shape[1:]:
        return False
    return all(before <= after for before, after in zip(old.shape, new.shape, strict=True))
