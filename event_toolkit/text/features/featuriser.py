"""From segments to the padded arrays that a network reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from event_toolkit.text.features.feature import PADDING, Ids, feature_named
from event_toolkit.text.segments import Segment

MASK = "mask"

Arrays = dict[str, NDArray]
T = TypeVar("T")


@dataclass(frozen=True)
class Featuriser:
    """Computes a batch's features, as `flattened` names them, and under "mask" which places hold a token."""

    #: For each feature, the id of each value.
    vocabularies: dict[str, dict[str, int]]

    def __call__(self, segments: Sequence[Segment]) -> Arrays:
        batch = {
            name: padded([feature_named(name).ids(segment, vocabulary) for segment in segments])
            for name, vocabulary in self.vocabularies.items()
        }
        lengths = np.array([len(segment.tokens) for segment in segments])
        return flattened(batch) | {MASK: np.arange(lengths.max()) < lengths[:, None]}


def padded(rows: Sequence[Mapping[str, Ids]]) -> dict[str, Ids]:
    """Stack the arrays of each name as (batch, ...), padding every axis to its longest."""
    batch = {}
    for name in rows[0]:
        arrays = [row[name] for row in rows]
        shape = map(max, zip(*(array.shape for array in arrays), strict=True))
        batch[name] = np.full((len(arrays), *shape), PADDING, np.int64)
        for row, array in zip(batch[name], arrays, strict=True):
            row[tuple(map(slice, array.shape))] = array
    return batch


def flattened(inputs: Mapping[str, Mapping[str, T]]) -> dict[str, T]:
    """AllenNLP's inputs by embedder and argument, as ONNX needs them: "word" or "word_pieces.windows"."""
    return {
        embedder if argument == "tokens" else f"{embedder}.{argument}": value
        for embedder, arguments in inputs.items()
        for argument, value in arguments.items()
    }


def nested(inputs: Mapping[str, T]) -> dict[str, dict[str, T]]:
    """The inverse of `flattened`. The batch's mask is left out."""
    by_embedder: dict[str, dict[str, T]] = {}
    for name, value in inputs.items():
        if name != MASK:
            embedder, _, argument = name.partition(".")
            by_embedder.setdefault(embedder, {})[argument or "tokens"] = value
    return by_embedder
