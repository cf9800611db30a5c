"""Gold events placed on tokens."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple
from uuid import UUID, uuid4

from event_toolkit.documents import Argument, Document, Event, Trigger
from event_toolkit.text.segments import Segment, TextPipeline


class TokenSpan(NamedTuple):
    """The tokens from `first` to `last`, inclusive, that cover a gold trigger; `exact` if they cover no more."""

    first: int
    last: int
    trigger: Trigger
    exact: bool


class TokenArgument(NamedTuple):
    """An argument on the tokens from `first` to `last`, inclusive."""

    first: int
    last: int
    role: str
    probability: float


class Fit(Enum):
    """Whether one tag for each token can express a trigger, or why not."""

    EXACT = "can be tagged"
    INSIDE_WORD = "start or end inside a word"
    OVERLAP = "share a token with another trigger"
    NO_SENTENCE = "lie in no one sentence"


@dataclass(eq=False)
class Example:
    """A segment with its gold."""

    document: Document = field(repr=False)
    #: The same for all examples of one document, even after a worker process has sent copies of them.
    document_key: UUID
    segment: Segment
    spans: list[TokenSpan]
    #: The events of each trigger in `spans`. Several may share one.
    events: dict[Trigger, list[Event]]
    #: Multiplies this example's loss.
    weight: float = 1.0
    #: Whether the scores of events and arguments are the targets, as in distillation, or all labels are certain.
    soft: bool = False

    def probability(self, trigger: Trigger) -> float:
        """The target for one of this example's triggers."""
        return max(map(self._target, self.events[trigger]))

    @cached_property
    def arguments(self) -> dict[Trigger, list[list[TokenArgument]]]:
        """For each event of each trigger, its arguments that lie in this segment."""
        return {trigger: [self._placed(event.arguments) for event in events] for trigger, events in self.events.items()}

    def taggable_spans(self) -> list[TokenSpan]:
        """As many spans as one tag for each token can hold: the likeliest first, and then the exact ones."""
        taken: set[int] = set()
        chosen = []
        for span in sorted(self.spans, key=lambda span: (-self.probability(span.trigger), not span.exact, span.last)):
            if taken.isdisjoint(tokens := range(span.first, span.last + 1)):
                taken.update(tokens)
                chosen.append(span)
        return chosen

    def fits(self) -> dict[Trigger, Fit]:
        """How the triggers that this segment reports fare under BIO tags."""
        taggable = self.taggable_spans()
        return {
            span.trigger: Fit.INSIDE_WORD if not span.exact else Fit.EXACT if span in taggable else Fit.OVERLAP
            for span in self.spans
            if self.segment.reports(span.first)
        }

    def to_json(self) -> str:
        """What AllenNLP writes for an example when it dumps a batch."""
        return self.document.origin

    def _target(self, label: Event | Argument) -> float:
        return label.score if self.soft and label.score is not None else 1.0

    def _placed(self, arguments: Iterable[Argument]) -> list[TokenArgument]:
        start, end = self.segment.span
        placed = []
        for argument in arguments:
            own_start, own_end = argument.trimmed()
            first, last = self.segment.cover(own_start, own_end)
            if start <= own_start and own_end <= end and first <= last:
                placed.append(TokenArgument(first, last, argument.role, self._target(argument)))
        return placed


def examples_of(document: Document, pipeline: TextPipeline, weight: float = 1.0, soft: bool = False) -> list[Example]:
    """An example for each segment of the document."""
    events: dict[Trigger, list[Event]] = defaultdict(list)
    for event in document.events:
        events[event.key].append(event)
    triggers = sorted(events)
    examples, key = [], uuid4()
    for segment in pipeline.segments(document):
        start, end = segment.span
        starting_here = triggers[bisect_left(triggers, (start,)) : bisect_left(triggers, (end,))]
        spans = [_token_span(segment, trigger) for trigger in starting_here if trigger.end <= end]
        spans = [span for span in spans if span.first <= span.last]
        own_events = {span.trigger: events[span.trigger] for span in spans}
        examples.append(Example(document, key, segment, spans, own_events, weight, soft))
    return examples


def count_fits(document: Document, examples: list[Example]) -> Counter[Fit]:
    """How the document's distinct triggers fare under BIO tags."""
    fits = dict.fromkeys((event.key for event in document.events), Fit.NO_SENTENCE)
    for example in examples:
        fits |= example.fits()
    return Counter(fits.values())


def _token_span(segment: Segment, trigger: Trigger) -> TokenSpan:
    first, last = segment.cover(trigger.start, trigger.end)
    return TokenSpan(first, last, trigger, segment.offsets(first, last) == (trigger.start, trigger.end))
