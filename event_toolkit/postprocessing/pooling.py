"""The mentions that share an `event_id`, as one event with all their arguments."""

from dataclasses import dataclass
from functools import cached_property

from event_toolkit.documents import Argument, Document, Event
from event_toolkit.postprocessing.names import comparable, is_part_of, is_pronoun

_MAX_COMPARED = 50  # distinct arguments of one role; more are all kept, so that time stays linear


@dataclass
class RealEvent:
    """One event in the world. Its mentions have one type and one status."""

    mentions: list[Event]

    @cached_property
    def main(self) -> Event:
        """The first of the mentions with the most arguments that are no pronouns."""
        if len(self.mentions) == 1:
            return self.mentions[0]
        return max(self.mentions, key=lambda event: sum(not is_pronoun(each.text) for each in event.arguments))

    @property
    def score(self) -> float | None:
        return max((event.score for event in self.mentions if event.score is not None), default=None)

    @cached_property
    def arguments(self) -> list[Argument]:
        """Those of all mentions. A name takes the place of a pronoun, and a fuller name that of a shorter one."""
        if len(self.mentions) == 1:
            return list(self.main.arguments)
        by_role: dict[str, dict[str, tuple[Argument, int]]] = {}
        for mention in (self.main, *self.mentions):
            for each in mention.arguments:
                by_role.setdefault(each.role, {}).setdefault(comparable(each.text), (each, id(mention)))
        return [argument for distinct in by_role.values() for argument in _fullest(list(distinct.values()))]

    @property
    def dates(self) -> list[str]:
        """The distinct values of its times, without a month or year that a more exact one lies in."""
        values = dict.fromkeys(each.value for event in self.mentions for each in event.arguments if each.value)
        wider = {value[:length] for value in values for length in (4, 7) if length < len(value)}
        return [value for value in values if value not in wider]

    def texts_by_role(self) -> dict[str, list[str]]:
        texts: dict[str, list[str]] = {}
        for argument in self.arguments:
            texts.setdefault(argument.role, []).append(argument.text)
        return texts


def real_events(document: Document) -> list[RealEvent]:
    """In the order of their first mentions. A mention without an `event_id` is an event of its own."""
    groups: dict[object, list[Event]] = {}
    for place, event in enumerate(document.events):
        key = place if event.event_id is None else (event.event_id, event.type, event.status)
        groups.setdefault(key, []).append(event)
    return list(map(RealEvent, groups.values()))


def _fullest(arguments: list[tuple[Argument, int]]) -> list[Argument]:
    """Each argument comes with its mention. Two arguments of one mention are never the same thing."""
    named = [(each, mention) for each, mention in arguments if not is_pronoun(each.text)] or arguments[:1]
    rivals = named if len(named) <= _MAX_COMPARED else []
    return [
        each
        for each, mention in named
        if not any(mention != its_mention and is_part_of(each.text, other.text) for other, its_mention in rivals)
    ]
