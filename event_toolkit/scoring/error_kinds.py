"""What became of each trigger, argument and status: found, or one kind of error."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from event_toolkit.documents import Event
from event_toolkit.scoring.counts import triggers_with_status
from event_toolkit.scoring.overlaps import overlapping_pairs


class Subject(StrEnum):
    TRIGGER = "trigger"
    ARGUMENT = "argument"
    STATUS = "status"


class Kind(StrEnum):
    CORRECT = "correct"
    MISSED = "missed"
    SPURIOUS = "spurious"
    WRONG_BOUNDARY = "wrong-boundary"
    WRONG_LABEL = "wrong-label"
    #: Wrong labels on a span where one side has several, so that no one label was mistaken for another.
    SEVERAL_LABELS = "several-labels"


class Item(NamedTuple):
    """A span of an event of some `type`. Its `label` is that type, a role or a status."""

    start: int
    end: int
    label: str
    type: str


class Outcome(NamedTuple):
    subject: Subject
    kind: Kind
    gold: tuple[Item, ...]
    predicted: tuple[Item, ...]

    @property
    def items(self) -> tuple[Item, ...]:
        return self.gold + self.predicted


def outcomes(gold: Sequence[Event], predicted: Sequence[Event]) -> list[Outcome]:
    """Those of one document: its triggers', arguments' and statuses', each in text order.

    Each distinct item is in exactly one, so they add up to the rows `classification`, `argument_classification`
    and `status`.
    """
    judged = triggers_with_status(gold, predicted)
    items: dict[Subject, Callable[[Event], Iterable[Item]]] = {
        Subject.TRIGGER: lambda event: [Item(*event.key, event.type)],
        Subject.ARGUMENT: lambda event: [Item(*each.trimmed(), each.role, event.type) for each in event.arguments],
        Subject.STATUS: lambda event: (
            [Item(*event.trigger.trimmed(), event.status, event.type)] if event.status and event.key in judged else []
        ),
    }
    result = []
    for subject, items_of in items.items():
        wanted, found = ({item for event in events for item in items_of(event)} for events in (gold, predicted))
        result += sorted(_outcomes(subject, wanted, found), key=attrgetter("items"))
    return result


def _outcomes(subject: Subject, gold: set[Item], predicted: set[Item]) -> Iterator[Outcome]:
    """Each step takes its items out of the two sets."""

    def take(kind: Kind, wanted: Sequence[Item], found: Sequence[Item]) -> Outcome:
        gold.difference_update(wanted)
        predicted.difference_update(found)
        return Outcome(subject, kind, tuple(sorted(wanted)), tuple(sorted(found)))

    yield from [take(Kind.CORRECT, [item], [item]) for item in gold & predicted]
    # A role or a status is mistaken only within one event type.
    place = attrgetter("start", "end") if subject is Subject.TRIGGER else attrgetter("start", "end", "type")
    for wanted, found in _groups(gold, predicted, place):
        yield take(Kind.WRONG_LABEL if len(wanted) == len(found) == 1 else Kind.SEVERAL_LABELS, wanted, found)
    for wanted, found in _groups(gold, predicted, attrgetter("label", "type")):
        yield from (take(Kind.WRONG_BOUNDARY, [one], [other]) for one, other in overlapping_pairs(wanted, found))
    yield from (Outcome(subject, Kind.MISSED, (item,), ()) for item in gold)
    yield from (Outcome(subject, Kind.SPURIOUS, (), (item,)) for item in predicted)


def _groups(gold: set[Item], predicted: set[Item], key: Callable[[Item], Hashable]) -> list[tuple[list[Item], ...]]:
    """The gold and predicted items of each key that both sides have."""
    groups: defaultdict[Hashable, tuple[list[Item], ...]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((gold, predicted)):
        for item in items:
            groups[key(item)][side].append(item)
    return [group for group in groups.values() if all(group)]
