"""What a corpus holds, and what in it would mislead a model or its scores."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import NamedTuple

from event_toolkit.documents import STATUSES, Document
from event_toolkit.plurals import counted
from event_toolkit.scoring.ceilings import Ceilings
from event_toolkit.text.examples import Fit
from event_toolkit.text.normalising import normalise
from event_toolkit.text.segments import TextPipeline

RARE = 10  # triggers in training
_EXAMPLES = 3
_SHAPES = {
    "status": f"one of {', '.join(STATUSES)}",
    "entities": "a list of spans, each with its type and with the text at its offsets",
    "labelled_types": "a list of types",
}


class _Copy(NamedTuple):
    """One place where a text occurs, and its triggers there, without offsets since blanks may differ."""

    origin: str
    text: str
    triggers: list[tuple[str, str]]


@dataclass
class Survey:
    """One split."""

    name: str
    totals: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)
    ids: Counter[str] = field(default_factory=Counter)
    #: By the text as a model sees it.
    copies: defaultdict[str, list[_Copy]] = field(default_factory=lambda: defaultdict(list))
    ceilings: Ceilings = field(default_factory=Ceilings)
    statuses: Counter[str] = field(default_factory=Counter)
    #: The places where one of our keys has a value that is not ours, by the key.
    handed_through: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, document: Document, pipeline: TextPipeline) -> None:
        triggers = {event.key for event in document.events}
        self.totals.update(
            {
                "Documents": 1,
                "Documents without events": int(not triggers),
                "Characters": len(document.text),
                "Events": len(document.events),
                "Arguments": sum(len(event.arguments) for event in document.events),
                "Distinct triggers": len(triggers),
            }
        )
        self.types.update(trigger.type for trigger in triggers)
        self.statuses.update(event.status for event in document.events if event.status)
        foreign = [key for key in ("entities", "labelled_types") if document.extra.get(key)]
        for key in foreign + ["status" for event in document.events if event.extra.get("status")]:
            self.handed_through[key].append(document.origin)
        self.ids.update([] if document.id is None else [str(document.id)])
        regions = [(0, len(document.text))] if document.text_regions is None else document.text_regions
        if content := normalise(" ".join(document.text[start:end] for start, end in regions)).text:
            labels = sorted((normalise(document.text[start:end]).text, type) for start, end, type in triggers)
            self.copies[content].append(_Copy(document.origin, document.text, labels))
        self.ceilings.add(document, pipeline)


def warnings(training: Survey, held_out: Sequence[Survey]) -> Iterator[str]:
    for survey in (training, *held_out):
        yield from (f"{survey.name}: {warning}" for warning in _within(survey))
    for one, other in combinations((training, *held_out), 2):
        yield from _leaks(one, other)
    spellings = defaultdict(list)
    for type in sorted({type for survey in (training, *held_out) for type in survey.types}):
        spellings[re.sub(r"[\W_]", "", normalise(type).text.lower()) or type].append(type)
    for alike in spellings.values():
        if len(alike) > 1:
            yield f"{' and '.join(map(repr, alike))} look alike, but count as different types."
    if rare := {type: count for type, count in sorted(training.types.items()) if count < RARE}:
        types = counted(len(rare), "type has", "types have")
        yield f"{training.name}: {types} under {RARE} triggers, too few to learn: {_listed(rare)}."
    for survey in held_out:
        if unseen := {type: count for type, count in sorted(survey.types.items()) if type not in training.types}:
            types = counted(len(unseen), "type is", "types are")
            yield f"{survey.name}: {types} not in training, so will be missed: {_listed(unseen)}."


def _within(survey: Survey) -> Iterator[str]:
    if survey.totals and not survey.types:
        yield "no document has an event."
    if ids := [id for id, count in survey.ids.items() if count > 1]:
        yield f"{counted(len(ids), 'id is', 'ids are')} used more than once." + _such_as(ids)
    if repeats := [(copy, first) for first, *rest in survey.copies.values() for copy in rest]:
        repeats.sort(key=lambda pair: pair[0].triggers == pair[1].triggers)  # the worse kind first
        differing = sum(copy.triggers != first.triggers for copy, first in repeats)
        texts = counted(len(repeats), "text repeats", "texts repeat")
        yield f"{texts} an earlier one, {differing} with other triggers." + _such_as(
            f"{copy.origin} = {first.origin}" for copy, first in repeats
        )
    if cut := survey.ceilings.cut:
        triggers = counted(cut.total(), "trigger starts or ends", "triggers start or end")
        yield f"{triggers} inside a word, which word tags cannot mark." + _such_as(
            f"{trigger} in {words} ({count})" for (trigger, words), count in cut.most_common(_EXAMPLES)
        )
    if stranded := survey.ceilings.characters[Fit.NO_SENTENCE]:
        triggers = counted(stranded, "trigger")
        yield f"no model can find {triggers} across a sentence's end or outside the text regions."
    if distant := survey.ceilings.distant_arguments:
        yield f"no model can find {counted(len(distant), 'argument')} outside the trigger's sentence." + _such_as(
            distant
        )
    for key, origins in survey.handed_through.items():
        values = counted(len(origins), f'value of "{key}" is', f'values of "{key}" are')
        yield f"{values} not {_SHAPES[key]}, and will only be handed through." + _such_as(origins)


def _leaks(one: Survey, other: Survey) -> Iterator[str]:
    shared = [(copy, one.copies[text]) for text in other.copies if text in one.copies for copy in other.copies[text]]
    if shared:
        exact = sum(any(copy.text == twin.text for twin in twins) for copy, twins in shared)
        near = f", and {len(shared) - exact} more once normalised" if exact < len(shared) else ""
        texts = counted(exact, "text is", "texts are")
        yield f"{other.name}: {texts} in {one.name} too{near}. That flatters the scores." + _such_as(
            f"{copy.origin} = {twins[0].origin}" for copy, twins in shared
        )


def _such_as(examples: Iterable[str]) -> str:
    return "".join(f"\n    {example}" for example in islice(examples, _EXAMPLES))


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counts.items())
