"""The arguments of each trigger, shared out among the events that it stands for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from event_toolkit.text.decoding.decoder import DECODERS, ArgumentDecoder, Mask, Probabilities
from event_toolkit.text.decoding.span_decoder import likely_spans
from event_toolkit.text.examples import TokenArgument
from event_toolkit.text.features import Arrays

Group = list[TokenArgument]

_LINKED = 0.5


@DECODERS.register("role_spans")
@dataclass(frozen=True)
class RoleSpanDecoder(ArgumentDecoder):
    """Reads "roles", (triggers, first token, width - 1, the type's roles), and "links" if the head has them."""

    #: For each type id, its roles.
    roles: list[list[str]]
    threshold: float
    floor: float = 1.0

    def propose(self, outputs: Arrays, mask: Mask, types: Sequence[int]) -> list[list[Group]]:
        likely: list[Group] = [[] for _ in types]
        unlikely: list[Group] = [[] for _ in types]
        for row, first, last, slot, score in likely_spans(outputs["roles"], mask, self.threshold, self.floor):
            if slot < len(roles := self.roles[types[row]]):
                found = likely if score > self.threshold else unlikely
                found[row].append(TokenArgument(first, last, roles[slot], score))
        events = list(map(split_events, likely, outputs["links"])) if "links" in outputs else [[own] for own in likely]
        for (first_event, *_), others in zip(events, unlikely, strict=True):
            first_event += others
        return events

    def with_floor(self, floor: float) -> "RoleSpanDecoder":
        return replace(self, floor=floor)


def split_events(arguments: Group, links: Probabilities) -> list[Group]:
    """Share out one trigger's arguments among its events: two in 甲和乙分别质押了三万股和五万股.

    links: (tokens, tokens), the probability that arguments which start at those tokens belong to one event.
    The role with the most unlinked groups of arguments says how many events there are.
    """
    by_role: dict[str, list[Group]] = defaultdict(list)
    for argument in sorted(arguments):
        groups = by_role[argument.role]
        linked = [group for group in groups if _link(group, [argument], links) > _LINKED]
        if linked:
            linked[-1].append(argument)
        else:
            groups.append([argument])
    anchors: list[Group] = max(by_role.values(), key=len, default=[[]])
    events: list[Group] = [[] for _ in anchors]
    for groups in by_role.values():
        for number, group in enumerate(groups):
            # As many groups as events go to them in order, as "respectively" says.
            owners = [number] if len(groups) == len(anchors) else _linked_anchors(group, anchors, links)
            for owner in owners:
                events[owner] += group
    return events


def _linked_anchors(group: Group, anchors: list[Group], links: Probabilities) -> list[int]:
    scores = [_link(group, anchor, links) for anchor in anchors]
    return [number for number, score in enumerate(scores) if score > _LINKED] or [scores.index(max(scores))]


def _link(one: Group, other: Group, links: Probabilities) -> float:
    return sum(links[a.first, b.first] for a in one for b in other) / (len(one) * len(other))
