"""Which mentions in a document are of one real event: a logistic model of pairs, then average-link clustering."""

import json
import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from event_toolkit.documents import Document
from event_toolkit.postprocessing.mention_pairs import VETOES, mention_pairs

#: Written by `benchmarks/merging.py --fit`.
WEIGHTS_FILE = Path(__file__).with_name("merging_weights.json")
#: Two groups merge if their pairs' mean probability is above this. A wrong merge is worse than a missed one.
THRESHOLD = 0.76


def merge_mentions(document: Document, threshold: float = THRESHOLD) -> Document:
    """The document with an `event_id` on each event, counted from 1. Mentions of one real event share theirs.

    They have one type and one status. Run `resolve_times` first, since different dates keep mentions apart.
    """
    weights, probabilities = _weights(), {}
    for one, other, features in mention_pairs(document):
        logit = sum(weights.get(name, 0) * value for name, value in features.items())
        probabilities[one, other] = (1 + math.tanh(logit / 2)) / 2 if VETOES.isdisjoint(features) else -math.inf
    triggers = [event.trigger.start for event in document.events]
    ids: dict[int, int] = {}
    numbers = [ids.setdefault(group, len(ids) + 1) for group in _groups(triggers, probabilities, threshold)]
    events = [replace(event, event_id=number) for event, number in zip(document.events, numbers, strict=True)]
    return replace(document, events=events)


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS_FILE.read_bytes())


def _groups(triggers: list[int], probabilities: Mapping[tuple[int, int], float], threshold: float) -> list[int]:
    """Each mention's group. The likeliest pairs are tried first. No group holds one trigger twice."""
    group_of = list(range(len(triggers)))
    members = [{trigger: mention} for mention, trigger in enumerate(triggers)]
    # For each two groups, the sum and the count of their pairs' probabilities.
    links: list[dict[int, tuple[float, int]]] = [{} for _ in triggers]
    for (one, other), probability in probabilities.items():
        links[one][other] = links[other][one] = (probability, 1)
    for pair in sorted(probabilities, key=probabilities.__getitem__, reverse=True):
        small, large = sorted((group_of[mention] for mention in pair), key=lambda group: len(members[group]))
        total, count = links[small].get(large, (0, 1))
        if total / count <= threshold or not members[large].keys().isdisjoint(members[small].keys()):
            continue
        members[large] |= members[small]
        for mention in members[small].values():
            group_of[mention] = large
        for neighbour, (total, count) in links[small].items():
            del links[neighbour][small]
            if neighbour != large:
                more, more_count = links[large].get(neighbour, (0, 0))
                links[large][neighbour] = links[neighbour][large] = (total + more, count + more_count)
    return group_of
