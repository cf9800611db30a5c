"""What one part of the data holds, and what of it a model cannot learn."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from uuid import UUID

from event_toolkit.documents import STATUSES, Id, Trigger
from event_toolkit.models.event_detector import EventDetector
from event_toolkit.modules.heads.span_head import SpanHead
from event_toolkit.scoring.tables import print_table
from event_toolkit.text.examples import Example, Fit

_TRIGGERS, _ARGUMENTS = "Triggers", "Arguments"
_TOO_WIDE = "are wider than the head's limit"
_NOT_IN_SENTENCE = "lie outside their trigger's sentence"
_NO_ARGUMENT_HEAD = "are ignored: this config finds no arguments (extractor.jsonnet does)"
_NO_STATUS_HEAD = "are ignored: the model has no `status` head"


@dataclass
class DataSummary:
    #: By kind, such as "Triggers", and by the cause that keeps some from being learnt. The total's cause is "".
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    types: set[str] = field(default_factory=set)
    #: The types, roles and statuses that the model's heads have no place for.
    unknown_labels: set[str] = field(default_factory=set)
    document_ids: dict[UUID, Id] = field(default_factory=dict)
    #: Whether any example has a weight, soft targets or only some types.
    needs_sources: bool = False
    #: All the examples, or a random sample of them.
    sample: list[Example] = field(default_factory=list)

    @classmethod
    def of(cls, examples: Iterable[Example], model: EventDetector, sample_size: float) -> "DataSummary":
        """Read the examples once."""
        summary, dice = cls(), random.Random(0)
        for number, example in enumerate(examples):
            summary._add(example, model)
            if number < sample_size:
                summary.sample.append(example)
            elif (place := dice.randint(0, number)) < sample_size:
                summary.sample[place] = example
        return summary

    def __add__(self, other: "DataSummary") -> "DataSummary":
        return DataSummary(
            self.counts + other.counts,
            self.types | other.types,
            self.unknown_labels | other.unknown_labels,
            self.document_ids | other.document_ids,
            self.needs_sources or other.needs_sources,
            self.sample + other.sample,
        )

    def _add(self, example: Example, model: EventDetector) -> None:
        if example.document_key not in self.document_ids:
            self._add_document(example, model)
        self.counts["Sentences", ""] += 1
        fits = example.fits()
        for first, last, trigger, _ in (span for span in example.spans if span.trigger in fits):
            self.types.add(trigger.type)
            self.unknown_labels |= model.unknown_labels(example, trigger)
            self.counts[_TRIGGERS, Fit.NO_SENTENCE.value] -= 1
            may_overlap = isinstance(model.head, SpanHead)
            if _is_too_wide(first, last, model.head.max_width):
                self.counts[_TRIGGERS, _TOO_WIDE] += 1
            elif fits[trigger] is Fit.INSIDE_WORD or (fits[trigger] is Fit.OVERLAP and not may_overlap):
                self.counts[_TRIGGERS, fits[trigger].value] += 1
            if model.finds_arguments:
                self._add_arguments(example, trigger, model.arguments.max_width if model.arguments else None)

    def _add_document(self, example: Example, model: EventDetector) -> None:
        """All labels start as outside any sentence, and are taken off that count as their sentences come."""
        document = example.document
        self.document_ids[example.document_key] = document.id
        self.needs_sources |= example.soft or example.weight != 1 or document.labelled_types is not None
        triggers = len({event.key for event in document.events})
        arguments = sum(len(event.arguments) for event in document.events)
        statuses = sum(event.status in STATUSES for event in document.events)
        self.counts.update(
            {
                ("Documents", ""): 1,
                (_TRIGGERS, ""): triggers,
                (_TRIGGERS, Fit.NO_SENTENCE.value): triggers,
                (_ARGUMENTS, ""): arguments,
                (_ARGUMENTS, _NOT_IN_SENTENCE if model.finds_arguments else _NO_ARGUMENT_HEAD): arguments,
                ("Statuses", ""): statuses,
                ("Statuses", _NO_STATUS_HEAD): 0 if model.status else statuses,
            }
        )

    def _add_arguments(self, example: Example, trigger: Trigger, max_width: int | None) -> None:
        exact = {argument.trimmed() for event in example.events[trigger] for argument in event.arguments}
        for first, last, _, _ in chain.from_iterable(example.arguments[trigger]):
            self.counts[_ARGUMENTS, _NOT_IN_SENTENCE] -= 1
            if _is_too_wide(first, last, max_width):
                self.counts[_ARGUMENTS, _TOO_WIDE] += 1
            elif example.segment.offsets(first, last) not in exact:
                self.counts[_ARGUMENTS, Fit.INSIDE_WORD.value] += 1


def _is_too_wide(first: int, last: int, max_width: int | None) -> bool:
    return max_width is not None and last - first >= max_width


def print_summaries(summaries: dict[str, DataSummary]) -> None:
    """A column for each part. Under a total stand those that the model cannot learn, by cause."""
    kinds = ("Documents", "Sentences", _TRIGGERS, _ARGUMENTS, "Statuses")
    keys = {key for summary in summaries.values() for key, count in summary.counts.items() if count}
    rows = [
        [f"  that {cause}" if cause else kind, *(summary.counts[kind, cause] for summary in summaries.values())]
        for kind, cause in sorted(keys, key=lambda key: (kinds.index(key[0]), key[1]))
    ]
    print_table("Data", ["", *summaries], rows)
