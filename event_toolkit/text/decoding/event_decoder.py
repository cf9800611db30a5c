"""Running a network's stages on a batch, and turning what they find into a document's events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from event_toolkit.documents import Argument, Document, Event, Span
from event_toolkit.text.decoding.decoder import ArgumentDecoder, Mask, Network, Proposal, TriggerDecoder
from event_toolkit.text.examples import TokenArgument
from event_toolkit.text.features import MASK, Arrays
from event_toolkit.text.segments import Segment

# The argument stage reads the sentence once for each trigger. This bounds its memory, however dense they are.
_ARGUMENT_TOKENS = 2048
#: The lowest probability of a trigger or an argument that a teacher reports.
FLOOR = 0.03


class Found(NamedTuple):
    """A trigger at offsets of the document's text."""

    start: int
    end: int
    type: str
    score: float
    normalised: str
    status: str | None
    #: For each of its events, the start, end, role and score of each argument.
    events: list[list[tuple[int, int, str, float]]]


@dataclass(frozen=True)
class EventDecoder:
    """All that lies between a network's probabilities and events."""

    types: list[str]
    triggers: TriggerDecoder
    arguments: ArgumentDecoder | None = None
    statuses: list[str] = field(default_factory=list)
    #: For a proposal's text, how many characters to trim at either end.
    errata: dict[str, tuple[int, int]] = field(default_factory=dict)
    consistent_types: bool = False

    def find(
        self, network: Network, outputs: Arrays, mask: Mask, segments: Sequence[Segment], threshold: float = 0.0
    ) -> list[list[Found]]:
        """The triggers of each segment of a batch that score `threshold` or more, from the first stage's `outputs`.

        outputs: "triggers" (batch, tokens, ...); if the model has those heads, "statuses" (batch, tokens, statuses)
        and "states" (batch, tokens, dim). mask: (batch, tokens).
        """
        proposals = sorted(
            proposal
            for proposal in self.triggers.propose(outputs["triggers"], mask, segments)
            if segments[proposal.row].reports(proposal.first) and round(proposal.score, 4) >= threshold
        )
        found: list[list[Found]] = [[] for _ in segments]
        events = self._arguments(network, outputs.get("states"), mask, proposals)
        for (row, first, last, type_id, score), own_events in zip(proposals, events, strict=True):
            segment = segments[row]
            text = segment.text(first, last)
            start, end = segment.offsets(first, last, self.errata.get(text, (0, 0)))
            status = self.statuses[outputs["statuses"][row, first].argmax()] if self.statuses else None
            placed = [
                sorted((*segment.offsets(each.first, each.last), each.role, each.probability) for each in event)
                for event in own_events
            ]
            found[row].append(Found(start, end, self.types[type_id], round(score, 4), text, status, placed))
        return found

    def events(self, document: Document, found: Iterable[Found]) -> list[Event]:
        """A document's events, in text order, from the triggers of all its segments."""
        triggers = _with_majority_types(sorted(found)) if self.consistent_types else sorted(found)
        return [event for trigger in triggers for event in _events(document.text, trigger)]

    def for_teaching(self) -> "EventDecoder":
        """A decoder that reports the model's own probabilities, those of unlikely triggers and arguments too."""
        arguments = self.arguments and self.arguments.with_floor(FLOOR)
        return replace(self, triggers=self.triggers.with_floor(FLOOR), arguments=arguments, consistent_types=False)

    def _arguments(
        self, network: Network, states: NDArray | None, mask: Mask, proposals: list[Proposal]
    ) -> Iterator[list[list[TokenArgument]]]:
        if self.arguments is None or states is None:
            for _ in proposals:
                yield [[]]
            return
        size = max(1, _ARGUMENT_TOKENS // mask.shape[1])
        for start in range(0, len(proposals), size):
            places = np.array([proposal[:4] for proposal in proposals[start : start + size]], np.int64)
            rows = places[:, 0]
            length = mask[rows].sum(1).max()
            inputs = {"states": states[rows, :length], MASK: mask[rows, :length], "triggers": places[:, 1:]}
            yield from self.arguments.propose(network("arguments", inputs), inputs[MASK], places[:, 3].tolist())


def _events(text: str, found: Found) -> Iterator[Event]:
    trigger = Span(found.start, found.end, text[found.start : found.end])
    for event in found.events:
        arguments = [Argument(start, end, text[start:end], role, round(score, 4)) for start, end, role, score in event]
        yield Event(found.type, trigger, tuple(arguments), found.score, status=found.status)


def _with_majority_types(triggers: list[Found]) -> list[Found]:
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for trigger in triggers:
        votes[trigger.normalised][trigger.type] += trigger.score
    winners = {text: max(by_type, key=by_type.__getitem__) for text, by_type in votes.items()}
    return list({trigger[:2]: trigger._replace(type=winners[trigger.normalised]) for trigger in triggers}.values())
