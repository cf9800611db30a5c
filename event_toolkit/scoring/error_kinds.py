"""What became of each trigger: found, or one of four kinds of error."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from event_toolkit.documents import Event, Trigger
from event_toolkit.scoring.overlaps import overlapping_pairs


class Kind(StrEnum):
    CORRECT = "Correct"
    MISSED = "Missed"
    SPURIOUS = "Spurious"
    WRONG_BOUNDARY = "Wrong boundary"
    WRONG_TYPE = "Wrong type"


class Outcome(NamedTuple):
    kind: Kind
    gold: Trigger | None
    predicted: Trigger | None

    @property
    def triggers(self) -> list[Trigger]:
        """The gold one first, if there is one."""
        return [trigger for trigger in (self.gold, self.predicted) if trigger]


# What two overlapping triggers must share to be paired, in the order in which pairs are made.
_SHARED: dict[Kind, Callable[[Trigger], Hashable]] = {
    Kind.CORRECT: attrgetter("start", "end", "type"),
    Kind.WRONG_TYPE: attrgetter("start", "end"),
    Kind.WRONG_BOUNDARY: attrgetter("type"),
}


def outcomes(gold: Iterable[Event], predicted: Iterable[Event]) -> list[Outcome]:
    """Those of one document, in text order. Each distinct trigger is in exactly one, so they add up to the scores."""
    wanted, found = {event.key for event in gold}, {event.key for event in predicted}
    result = []
    for kind, shared in _SHARED.items():
        for one, other in list(_pairs(wanted, found, shared)):
            wanted.remove(one)
            found.remove(other)
            result.append(Outcome(kind, one, other))
    result += [Outcome(Kind.MISSED, trigger, None) for trigger in wanted]
    result += [Outcome(Kind.SPURIOUS, None, trigger) for trigger in found]
    return sorted(result, key=attrgetter("triggers"))


def _pairs(
    gold: set[Trigger], predicted: set[Trigger], shared: Callable[[Trigger], Hashable]
) -> Iterator[tuple[Trigger, Trigger]]:
    """Overlapping pairs, among the triggers that have the same `shared` value."""
    groups: defaultdict[Hashable, tuple[list[Trigger], list[Trigger]]] = defaultdict(lambda: ([], []))
    for side, triggers in enumerate((gold, predicted)):
        for trigger in triggers:
            groups[shared(trigger)][side].append(trigger)
    for wanted, found in groups.values():
        yield from overlapping_pairs(wanted, found)
