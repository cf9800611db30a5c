"""Pairing gold and predicted spans that share a character."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, TypeVar

Offsets = tuple[int, int]
#: A tuple whose first two fields are a start and an end.
T = TypeVar("T", bound=tuple[Any, ...])


def overlapping_pairs(gold: Iterable[T], predicted: Iterable[T]) -> list[tuple[T, T]]:
    """Pair each span with at most one that overlaps it. Taking the earliest ends first makes the most pairs."""
    free = sorted(predicted, key=lambda span: (span[1], span))
    pairs = []
    for span in sorted(gold, key=lambda span: (span[1], span)):
        for place in range(bisect_right(free, span[0], key=lambda span: span[1]), len(free)):
            if free[place][0] < span[1]:
                pairs.append((span, free.pop(place)))
                break
    return pairs
