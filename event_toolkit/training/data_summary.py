"""What one part of the data holds, and what of it a model cannot learn."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from event_toolkit.documents import Id
from event_toolkit.models.event_detector import EventDetector
from event_toolkit.modules.heads.span_head import SpanHead
from event_toolkit.scoring.tables import print_table
from event_toolkit.text.examples import Example, Fit

_TRIGGERS, _ARGUMENTS = "Triggers", "Arguments"
_TOO_WIDE = "are wider than the head's limit"
_NOT_IN_SENTENCE = "lie outside their trigger's sentence"
_NO_ARGUMENT_HEAD = "are ignored: this config finds no arguments (extractor.jsonnet does)"
_NO_STATUS_HEAD = "are ignored: this config has no `status` head"


@dataclass
class DataSummary:
    #: By kind, such as "Triggers", and by the cause that keeps some from being learnt. The total's cause is "".
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    types: set[str] = field(default_factory=set)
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
            self.document_ids | other.document_ids,
            self.needs_sources or other.needs_sources,
            self.sample + other.sample,
        )

    def _add(self, example: Example, model: EventDetector) -> None:
        document, counts = example.document, self.counts
        if example.document_key not in self.document_ids:
            self.document_ids[example.document_key] = document.id
            self.needs_sources |= example.soft or example.weight != 1 or document.labelled_types is not None
            counts["Documents", ""] += 1
            # All start as outside any sentence, and are taken off that count as their sentences come.
            triggers = len({event.key for event in document.events})
            arguments = sum(len(event.arguments) for event in document.events)
            counts.update({(_TRIGGERS, ""): triggers, (_TRIGGERS, Fit.NO_SENTENCE.value): triggers})
            cause = _NOT_IN_SENTENCE if model.finds_arguments else _NO_ARGUMENT_HEAD
            counts.update({(_ARGUMENTS, ""): arguments, (_ARGUMENTS, cause): arguments})
            statuses = sum(event.status is not None for event in document.events)
            counts.update({("Statuses", ""): statuses, ("Statuses", _NO_STATUS_HEAD): 0 if model.status else statuses})
        counts["Sentences", ""] += 1
        fits = example.fits()
        for first, last, trigger, _ in (span for span in example.spans if span.trigger in fits):
            self.types.add(trigger.type)
            counts[_TRIGGERS, Fit.NO_SENTENCE.value] -= 1
            if last - first >= (model.head.max_width or last + 1):
                counts[_TRIGGERS, _TOO_WIDE] += 1
            elif fits[trigger] is Fit.INSIDE_WORD or (
                fits[trigger] is Fit.OVERLAP and not isinstance(model.head, SpanHead)
            ):
                counts[_TRIGGERS, fits[trigger].value] += 1
            for argument in (each for event in example.arguments[trigger] for each in event if model.finds_arguments):
                counts[_ARGUMENTS, _NOT_IN_SENTENCE] -= 1
                limit = model.arguments and model.arguments.max_width
                counts[_ARGUMENTS, _TOO_WIDE] += bool(limit and argument.last - argument.first >= limit)


def print_summaries(summaries: dict[str, DataSummary]) -> None:
    """A column for each part. Under a total stand those that the model cannot learn, by cause."""
    kinds = ("Documents", "Sentences", _TRIGGERS, _ARGUMENTS, "Statuses")
    keys = {key for summary in summaries.values() for key, count in summary.counts.items() if count}
    rows = [
        [f"  that {cause}" if cause else kind, *(summary.counts[kind, cause] for summary in summaries.values())]
        for kind, cause in sorted(keys, key=lambda key: (kinds.index(key[0]), key[1]))
    ]
    print_table("Data", ["", *summaries], rows)
