"""The base class of features, and their registry."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from event_toolkit.registry import Registry
from event_toolkit.text.segments import Segment

PADDING, UNKNOWN = 0, 1

Ids = NDArray[np.int64]

_LONG_NUMBER = re.compile(r"\d{3,}")


class Feature:
    """A string for each token. A feature's registered name is also its vocabulary namespace."""

    #: How many values each token has.
    width = 1
    #: False where an embedder brings the vocabulary, so that the training text adds nothing to it.
    counts_values = True

    def values(self, segment: Segment) -> Sequence[str]:
        """`width` strings for each of `segment.tokens` in turn."""
        raise NotImplementedError

    def ids(self, segment: Segment, vocabulary: Mapping[str, int]) -> dict[str, Ids]:
        """The embedder's arguments by name. Under "tokens": (tokens,), or (tokens, width) for a wide feature."""
        values = self.values(segment)
        array = np.fromiter(map(vocabulary.get, values, repeat(UNKNOWN)), np.int64, len(values))
        # A format 1 vocabulary holds numbers as written, so their shapes are tried second.
        for place in (array == UNKNOWN).nonzero()[0].tolist():
            if not (value := values[place]).isalpha():
                array[place] = vocabulary.get(number_shape(value), UNKNOWN)
        return {"tokens": array if self.width == 1 else array.reshape(-1, self.width)}


FEATURES: Registry[type[Feature]] = Registry("feature")


@cache
def feature_named(name: str) -> Feature:
    """The one instance of a registered feature."""
    return FEATURES.named(name)()


@lru_cache(maxsize=1 << 16)
def number_shape(value: str) -> str:
    """The value with zeros for each run of three or more digits, so that no vocabulary holds an ID or phone number."""
    return _LONG_NUMBER.sub(lambda digits: "0" * len(digits[0]), value)
