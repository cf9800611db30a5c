"""Matching a list of trigger words."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from event_toolkit.text.decoding.decoder import DECODERS, Mask, Probabilities, Proposal, TriggerDecoder
from event_toolkit.text.segments import Segment


@DECODERS.register("lexicon")
@dataclass(frozen=True)
class LexiconDecoder(TriggerDecoder):
    """Takes the longest entry at each place, from left to right. The network has no say."""

    #: Each trigger's normalised text, with its type id and how often it is such a trigger.
    entries: dict[str, tuple[int, float]]

    def propose(self, probabilities: Probabilities, mask: Mask, segments: Sequence[Segment]) -> Iterator[Proposal]:
        prefixes = prefixes_of(self.entries)
        for row, segment in enumerate(segments):
            for first, last in longest_matches(segment, self.entries, prefixes):
                yield Proposal(row, first, last, *self.entries[segment.text(first, last)])


def prefixes_of(texts: Collection[str]) -> set[str]:
    return {text[:length] for text in texts for length in range(1, len(text) + 1)}


def matches(segment: Segment, prefixes: set[str]) -> Iterator[tuple[int, int]]:
    """The first and last token of each stretch whose text is among `prefixes`."""
    for first, token in enumerate(segment.tokens):
        last, text = first, token
        while text in prefixes:
            yield first, last
            if (last := last + 1) == len(segment.tokens):
                break
            text = segment.text(first, last)


def longest_matches(segment: Segment, texts: Collection[str], prefixes: set[str]) -> Iterator[tuple[int, int]]:
    """The first and last token of the longest of `texts` at each place, from left to right and without overlap."""
    longest = {first: last for first, last in matches(segment, prefixes) if segment.text(first, last) in texts}
    free = 0
    for first, last in longest.items():
        if first >= free:
            yield first, last
            free = last + 1
