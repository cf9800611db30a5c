"""Keeping what a model knows while it learns new types (learning without forgetting; Li and Hoiem)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from event_toolkit.data.background import Background, Pool, general_sentences, trigger_words
from event_toolkit.documents import Document
from event_toolkit.inference import load
from event_toolkit.text.examples import Example

_MIN_PER_PASS = 300


@Background.register("rehearsal")
@dataclass
class Rehearsal(Background):
    """The old `model`'s own probabilities, on the general text and on the corpus's sentences."""

    model: str

    def pool(self, corpus: Sequence[Example]) -> Pool:
        detector = load(self.model)
        detector.decoder = detector.decoder.for_teaching()
        own_types = {trigger.type for example in corpus for trigger in example.events}
        old_types = set(detector.decoder.types)

        def answered(sentences: list[Document], types: set[str]) -> Iterator[Document]:
            for each in detector.pipe(sentences):
                events = [event for event in each.events if event.type in types]
                yield replace(each, events=events, labelled_types=tuple(sorted(types)))

        related, unrelated = general_sentences(trigger_words(corpus))
        sentences = [
            *answered(unrelated, old_types | own_types),
            *answered(related, old_types),
            *answered(
                [Document(each.document.text[slice(*each.segment.span)]) for each in corpus], old_types - own_types
            ),
        ]
        return Pool(sentences, max(_MIN_PER_PASS, len(corpus)))
