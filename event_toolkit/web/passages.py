"""The sentences of a document that hold something gold or predicted."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from event_toolkit.documents import Document
from event_toolkit.markup import Mark, marked
from event_toolkit.scoring.error_kinds import Item, Kind, Outcome, Subject
from event_toolkit.text.segments import TextPipeline

HUES = {"correct": 145, "gold": 215, "predicted": 20}


class Passage(NamedTuple):
    text: str
    #: Where the text starts in its document, which the outcomes' offsets index.
    offset: int
    outcomes: list[Outcome]

    def text_of(self, item: Item) -> str:
        return self.text[item.start - self.offset : item.end - self.offset]

    def to_html(self) -> str:
        """A mark's group is its index among the sides of all the outcomes."""
        shown = [(outcome.subject, side, item) for outcome in self.outcomes for side, item in sides(outcome)]
        several_types = len({item.type for _, _, item in shown}) > 1
        marks = []
        for index, (subject, side, item) in enumerate(shown):
            label = item.label if side == "correct" else f"{side}: {item.label}"
            if several_types and subject is Subject.ARGUMENT:
                label += f" ({item.type})"
            marks.append(Mark(item.start - self.offset, item.end - self.offset, label, HUES[side], subject, index))
        return marked(self.text, marks)


def passages(document: Document, outcomes: list[Outcome]) -> Iterator[Passage]:
    """Sentences are joined where an outcome lies across them."""
    if not outcomes:
        return
    extents = [(min(item.start for item in each.items), max(item.end for item in each.items)) for each in outcomes]
    inside = {place for start, end in extents for place in range(start + 1, end)}
    cuts = sorted(_sentence_edges(document) - inside)
    by_cut = defaultdict(list)
    for outcome, (start, _) in zip(outcomes, extents, strict=True):
        by_cut[bisect_right(cuts, start)].append(outcome)
    for cut, own in sorted(by_cut.items()):
        yield Passage(document.text[cuts[cut - 1] : cuts[cut]].rstrip(), cuts[cut - 1], own)


def sides(outcome: Outcome) -> list[tuple[str, Item]]:
    """Each item with its key in `HUES`. A correct one is given once."""
    if outcome.kind is Kind.CORRECT:
        return [("correct", outcome.gold[0])]
    return [("gold", item) for item in outcome.gold] + [("predicted", item) for item in outcome.predicted]


def _sentence_edges(document: Document) -> set[int]:
    starts = (segment.offsets(0, 0)[0] for segment in TextPipeline().segments(document))
    return {0, len(document.text), *starts, *(end for _, end in document.text_regions or ())}
