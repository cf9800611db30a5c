"""Keeps the folders of the training machine out of an archive's config."""

import re
from typing import Any

from allennlp.port.archiving import CONFIG_FILTERS

_READ_BY_LOADING = ("model", "dataset_reader", "validation_dataset_reader", "padding_token", "oov_token")
#: AllenNLP removes these keys from a model's config before it loads the weights.
_DROPPED_BY_LOADING = ("pretrained_file", "initializer")
#: The folders of an absolute path: alone, as the part in `PATH#PART`, or in AllenNLP's `(ARCHIVE)#MEMBER`.
_FOLDERS = re.compile(r"(?:^|(?<=#)|(?<=^\())(?:~|[A-Za-z]:)?[\\/](?:[^#]*[\\/])?(?=[^#\\/])")


def without_folders(config: dict[str, Any]) -> dict[str, Any]:
    """Reduce each absolute path that loading never reads to its last name. Other packages' experiments are kept."""
    if _type_of(config.get("model")) != "event_detector" and _type_of(config.get("dataset_reader")) != "events":
        return config
    return _reduced(config)


def _type_of(part: object) -> object:
    return part.get("type") if isinstance(part, dict) else part


def _reduced(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _kept(value) if key in _READ_BY_LOADING else _reduced(value) for key, value in node.items()}
    if isinstance(node, list):
        return list(map(_reduced, node))
    return _FOLDERS.sub("", node) if isinstance(node, str) else node


def _kept(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _reduced(value) if key in _DROPPED_BY_LOADING else _kept(value) for key, value in node.items()}
    return node  # AllenNLP does not look for those keys inside lists


CONFIG_FILTERS.append(without_folders)
