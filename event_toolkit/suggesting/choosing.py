"""A varied choice among candidates."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from event_toolkit.documents import Document
from event_toolkit.suggesting.candidates import Candidate, Cue, sentence_key

_RANDOM_SHARE = 0.1  # so that triggers which nothing points to are found too
_TOO_SIMILAR = 0.6  # the share of a sentence's character pairs that a chosen one has too


def choose(candidates: Iterable[Candidate], count: int, seed: int = 0, even_types: bool = False) -> list[Document]:
    """The `count` sentences that teach most, the best first.

    A word gains less each time it is chosen. With `even_types`, so does a type, however many words it has.
    """
    best, at_random = _shortlists(candidates, count, random.Random(seed))
    chosen: list[Document] = []
    pairs: list[set[tuple[str, str]]] = []
    taken: Counter[Cue | str] = Counter()

    def gain(candidate: Candidate) -> float:
        # Not the sum: that favours long lists of such words, of which few are triggers.
        return max(each / (1 + taken[cue]) ** 0.5 / (1 + taken[cue[0]]) for cue, each in candidate.gains.items())

    def take(candidate: Candidate) -> None:
        own = set(pairwise(f" {sentence_key(candidate.document.text)}"))
        if all(len(own & other) < _TOO_SIMILAR * len(own) for other in pairs):
            chosen.append(candidate.document)
            pairs.append(own)
            taken.update([*candidate.gains, *{type for type, _ in candidate.gains if even_types}])

    # Gains only fall, so a candidate that is still first after its gain is brought up to date is the best.
    queue = [(-gain(candidate), number) for number, candidate in enumerate(best)]
    heapq.heapify(queue)
    while queue and len(chosen) < count - int(_RANDOM_SHARE * count):
        _, number = heapq.heappop(queue)
        if queue and (entry := (-gain(best[number]), number)) > queue[0]:
            heapq.heappush(queue, entry)
        else:
            take(best[number])
    for candidate in (*at_random, *(best[number] for _, number in sorted(queue))):
        if len(chosen) < count:
            take(candidate)
    return chosen


def _shortlists(
    candidates: Iterable[Candidate], count: int, dice: random.Random
) -> tuple[list[Candidate], list[Candidate]]:
    """The best for each cue, and a random sample. Only these stay in memory."""
    heaps: dict[Cue | None, list[tuple[float, float, int, Candidate]]] = defaultdict(list)
    for number, candidate in enumerate(candidates):
        luck = dice.random()
        heapq.heappush(heaps[None], (0, luck, number, candidate))
        cue = max(candidate.gains, key=candidate.gains.__getitem__, default=None)
        if cue:
            heapq.heappush(heaps[cue], (candidate.gains[cue], luck, number, candidate))
        for heap in (heaps[None], heaps[cue]):
            if len(heap) > 2 * count:  # some will be too similar to others
                heapq.heappop(heap)
    at_random = [entry[-1] for entry in sorted(heaps.pop(None, []), reverse=True)]
    return [entry[-1] for heap in heaps.values() for entry in sorted(heap, reverse=True)], at_random
