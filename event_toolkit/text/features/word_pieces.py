"""A transformer's word pieces, aligned to our tokens."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from event_toolkit.text.features.feature import FEATURES, Feature, Ids
from event_toolkit.text.segments import Segment

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_SPACE_BETWEEN = re.compile(r"[0-9A-Za-z\xc0-\u024f]{2}|[,.;:][A-Za-z\xc0-\u024f]").fullmatch


@FEATURES.register("word_pieces")
@FEATURES.register("spelling")  # its name in archives of format 1
class WordPieces(Feature):
    """The last entry of this feature's vocabulary is a whole tokenizer, as JSON. The embedder puts it there."""

    counts_values = False

    def ids(self, segment: Segment, vocabulary: Mapping[str, int]) -> dict[str, Ids]:
        return word_pieces(segment.tokens, next(reversed(vocabulary.keys())))  # type: ignore[call-overload]


def word_pieces(tokens: Sequence[str], tokenizer_json: str) -> dict[str, Ids]:
    """A transformer's input for one sentence. The tokenizer cuts a long one into overlapping windows.

    pieces: (windows, pieces), each piece's id plus 1, so that 0 is padding.
    tokens: (tokens,), 1 plus the place in its window of the piece that holds each token's first character.
    windows: (tokens,), that window. A token takes the one that gives it the most context on both sides.
    """
    spaced = _spaced(tokens)
    starts = np.array([0, *accumulate(map(len, spaced[:-1]))])
    first = _tokenizer(tokenizer_json).encode("".join(spaced))
    pieces = np.zeros((1 + len(first.overflowing), max(1, len(first))), np.int64)
    places, windows, margins = np.zeros_like(starts), np.zeros_like(starts), np.full(len(starts), -np.inf)
    for number, window in enumerate((first, *first.overflowing)):
        pieces[number, : len(window)] = np.array(window.ids) + 1
        ordinary = np.flatnonzero(np.array(window.special_tokens_mask) == 0)
        if len(ordinary):  # a tokenizer may drop every character
            offsets = np.array(window.offsets)[ordinary]
            margin = np.minimum(starts - offsets[0, 0], offsets[-1, 1] - 1 - starts)
            better = margin > margins
            places[better] = ordinary[np.searchsorted(offsets[:-1, 1], starts[better], side="right")]
            windows[better], margins[better] = number, margin[better]
    return {"tokens": places + 1, "windows": windows, "pieces": pieces}


@lru_cache(maxsize=4)
def _tokenizer(stored: str) -> "Tokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_str(stored)


def _spaced(tokens: Sequence[str]) -> list[str]:
    """Each token with the space after it, which only Latin text has."""
    return [
        token + " " if _SPACE_BETWEEN(token[-1] + after[:1]) else token
        for token, after in zip(tokens, [*tokens[1:], ""], strict=True)
    ]
