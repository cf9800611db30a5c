"""The best recall that each kind of model could reach on a corpus."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace

from event_toolkit.documents import Document
from event_toolkit.text.examples import Example, Fit, count_fits, examples_of
from event_toolkit.text.segments import TextPipeline


@dataclass
class Ceilings:
    #: How the distinct triggers fare with one tag for each word, and for each character.
    words: Counter[Fit] = field(default_factory=Counter)
    characters: Counter[Fit] = field(default_factory=Counter)
    #: How many can be tagged when each character has a tag for each type.
    lanes: int = 0
    #: Triggers that start or end inside a word, each with the words that cover it.
    cut: Counter[tuple[str, str]] = field(default_factory=Counter)
    arguments: int = 0
    #: Each argument that shares no sentence with its trigger, described for a message.
    distant_arguments: list[str] = field(default_factory=list)

    def add(self, document: Document, pipeline: TextPipeline) -> None:
        if not document.events:
            return
        words = examples_of(document, replace(pipeline, unit="words"))
        characters = examples_of(document, replace(pipeline, unit="characters"))
        self.words += count_fits(document, words)
        self.characters += count_fits(document, characters)
        for type in {event.type for event in document.events}:
            self.lanes += count_fits(document, [_lane(example, type) for example in characters])[Fit.EXACT]
        self.cut.update(
            (document.text[trigger.start : trigger.end], "/".join(example.segment.tokens[first : last + 1]))
            for example in words
            for first, last, trigger, exact in example.spans
            if not exact and example.segment.reports(first)
        )
        self._add_arguments(document, pipeline)

    def _add_arguments(self, document: Document, pipeline: TextPipeline) -> None:
        if not any(event.arguments for event in document.events):
            return
        # The windows of a long sentence overlap, so a trigger may be in several segments.
        segments = [segment.span for segment in pipeline.segments(document)]
        starts, ends = [start for start, _ in segments], [end for _, end in segments]
        for event in document.events:
            own = segments[bisect_left(ends, event.key.end) : bisect_right(starts, event.key.start)]
            self.arguments += len(event.arguments)
            self.distant_arguments += [
                f"{document.origin}: {each.role} {each.text!r} of {event.trigger.text!r}"
                for each in event.arguments
                if not any(start <= each.trimmed()[0] and each.trimmed()[1] <= end for start, end in own)
            ]

    def argument_recall(self) -> float:
        return 1 - len(self.distant_arguments) / max(1, self.arguments)

    def recalls(self) -> tuple[float, float, float]:
        """With a tag for each word, for each character, and for each character and type."""
        triggers = max(1, self.words.total())
        return self.words[Fit.EXACT] / triggers, self.characters[Fit.EXACT] / triggers, self.lanes / triggers


def _lane(example: Example, type: str) -> Example:
    return replace(example, spans=[span for span in example.spans if span.trigger.type == type])
