"""Counts of triggers, arguments, whole events and statuses, against the gold character spans."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import Any

from event_toolkit.documents import Document, Event, Trigger
from event_toolkit.scoring.overlaps import Offsets, overlapping_pairs

TRIGGER_ROWS = ("identification", "classification", "type/")
ARGUMENT_ROWS = (
    "argument_identification",
    "argument_classification",
    "role/",
    "tied_argument_identification",
    "tied_argument_classification",
    "whole_event",
)
STATUS_ROWS = ("status", "status/")
#: In the order of every table. A name that ends with a slash stands for a row for each type, role or status.
ROWS = TRIGGER_ROWS + ARGUMENT_ROWS + STATUS_ROWS


@dataclass(frozen=True, slots=True)
class Counts:
    """How many items were correct, predicted and in the gold, with their precision, recall and F1."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def of(cls, gold: Set[object], predicted: Set[object]) -> "Counts":
        return cls(len(gold & predicted), len(predicted), len(gold))

    @classmethod
    def of_overlaps(cls, gold: Set[Offsets], predicted: Set[Offsets]) -> "Counts":
        """Spans match if they share a character, each at most once."""
        return cls(len(overlapping_pairs(gold, predicted)), len(predicted), len(gold))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.correct + other.correct, self.predicted + other.predicted, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.predicted + self.gold) if self.correct else 0.0


@dataclass
class Scores:
    """The counts of each row of `ROWS`. A row compares two sets in each document, and documents add up."""

    counts: dict[str, Counts] = field(default_factory=dict)

    @staticmethod
    def of(gold: Iterable[Event], predicted: Iterable[Event], partial: bool = False) -> "Scores":
        """Score the events of one document. With `partial`, the trigger rows need only overlapping spans."""
        gold, predicted = list(gold), list(predicted)
        with_status = triggers_with_status(gold, predicted)
        wanted, found = _items_by_row(gold, with_status), _items_by_row(predicted, with_status)
        scores = Scores()
        for row in wanted | found:
            count = Counts.of_overlaps if partial and _heading(row) in TRIGGER_ROWS else Counts.of
            scores.counts[row] = count(wanted[row], found[row])
        scores.counts["classification"] = sum(scores.by_type.values(), Counts())
        return scores

    @staticmethod
    def of_documents(gold: Iterable[Document], predicted: Iterable[Document]) -> "Scores":
        """The total over the same documents, in the same order."""
        pairs = zip(gold, predicted, strict=True)
        return Scores.total(Scores.of(one.events, counted_events(one, other.events)) for one, other in pairs)

    @staticmethod
    def total(parts: Iterable["Scores"]) -> "Scores":
        scores = Scores()
        for part in parts:
            scores.add(part)
        return scores

    def add(self, part: "Scores") -> None:
        for row, counts in part.counts.items():
            self.counts[row] = self.row(row) + counts

    @property
    def identification(self) -> Counts:
        return self.row("identification")

    @property
    def classification(self) -> Counts:
        return self.row("classification")

    @property
    def by_type(self) -> dict[str, Counts]:
        return self._under("type/")

    @property
    def by_role(self) -> dict[str, Counts]:
        return self._under("role/")

    @property
    def by_status(self) -> dict[str, Counts]:
        return self._under("status/")

    def row(self, name: str) -> Counts:
        """The counts of any row, even one that `rows` leaves out."""
        return self.counts.get(name) or Counts()

    def rows(self, arguments: bool | None = None, status: bool | None = None) -> dict[str, Counts]:
        """The rows to show, in order, by the names that metrics and tables use.

        By default, the rows of arguments and whole events are there when both sides have arguments, and those of
        statuses when both have statuses. True gives such rows even when they are zeros, and False leaves them out.
        """
        shown: tuple[str, ...] = TRIGGER_ROWS
        for asked, headings in ((arguments, ARGUMENT_ROWS), (status, STATUS_ROWS)):
            first = self.row(headings[0])
            if asked or (asked is None and first.gold and first.predicted):
                shown += headings
        names = {row for row in self.counts if _heading(row) in shown} | {row for row in shown if row[-1] != "/"}
        return {name: self.row(name) for name in sorted(names, key=row_order)}

    def _under(self, heading: str) -> dict[str, Counts]:
        return {row.removeprefix(heading): counts for row, counts in self.counts.items() if row.startswith(heading)}


def counted_events(gold: Document, predicted: Iterable[Event]) -> list[Event]:
    """The predictions that `gold` can judge: it says nothing of a type that it was not labelled for."""
    return [event for event in predicted if gold.labelled_types is None or event.type in gold.labelled_types]


def triggers_with_status(gold: Iterable[Event], predicted: Iterable[Event]) -> set[Trigger]:
    """The triggers whose status is scored: the correctly classified ones, where the gold has a status."""
    return {event.key for event in gold if event.status} & {event.key for event in predicted}


def row_order(name: str) -> tuple[int, str]:
    """A sort key that puts rows in the order of `ROWS`, and any other names last."""
    return (ROWS.index(heading) if (heading := _heading(name)) in ROWS else len(ROWS)), name


def _heading(row: str) -> str:
    return "".join(row.partition("/")[:2])


def _items_by_row(events: list[Event], with_status: Set[Trigger]) -> defaultdict[str, set[Any]]:
    items = defaultdict(set)
    for event in events:
        for row, item in _items(event, with_status):
            items[row].add(item)
    return items


def _items(event: Event, with_status: Set[Trigger]) -> Iterator[tuple[str, object]]:
    """For each row, what the other side must have too."""
    trigger = event.key
    yield "identification", trigger[:2]
    yield f"type/{event.type}", trigger[:2]
    for argument in event.arguments:
        span = argument.trimmed()
        # As in CasEE, the first three need the event's type, but not its trigger.
        yield "argument_identification", (event.type, span)
        yield "argument_classification", (event.type, span, argument.role)
        yield f"role/{argument.role}", (event.type, span)
        yield "tied_argument_identification", (trigger, span)
        yield "tied_argument_classification", (trigger, span, argument.role)
    yield "whole_event", (event.type, frozenset((each.role, each.text.strip()) for each in event.arguments))
    if event.status and trigger in with_status:
        yield "status", (trigger, event.status)
        yield f"status/{event.status}", trigger
