"""Events as labelling tools hold them: labelled spans, and a relation from each trigger to each of its arguments."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from event_toolkit.documents import STATUSES, Document, Event, Id, Record, Span

# PaddleNLP UIE's convention: a trigger's label is its type and this word, and `##` adds a class to any label.
TRIGGER_SUFFIX = "触发词"
CLASS_SEPARATOR = "##"


@dataclass
class LabelledSpan:
    id: Id
    label: str
    #: `start` and `end` in code points, and `text` where the tool gives it.
    place: Record
    #: Whether the label is an event's type or an argument's role. Where the tool does not say, `TriggerLabels` does.
    is_type: bool = False
    is_role: bool = False
    status: str | None = None


class Relation(NamedTuple):
    source: Id
    target: Id
    #: The role. Where it is empty, the argument's own label is the role.
    label: str


class TriggerLabels:
    """Which labels of one file are event types. The others are entity types."""

    def __init__(self) -> None:
        self._any_suffixed = False
        #: For each label in a relation, how many go from it to each other label.
        self._arrows: dict[str, Counter[str]] = {}

    def learn(self, spans: list[tuple[Id, str]], relations: Iterable[Relation]) -> None:
        """Take in one record: the id and label of each span, and the relations between them."""
        self._any_suffixed |= any(_parts(label)[0].endswith(TRIGGER_SUFFIX) for _, label in spans)
        labels = dict(spans)
        for source, target, _ in relations:
            if source in labels and target in labels:
                start, end = _parts(labels[source])[0], _parts(labels[target])[0]
                self._arrows.setdefault(start, Counter())[end] += 1
                self._arrows.setdefault(end, Counter())

    def resolved(self, span: LabelledSpan) -> LabelledSpan:
        """The span, or if it is a trigger, the same with its event's type as its label."""
        if span.is_type or span.is_role:
            return span
        name, status = _parts(span.label)
        if TRIGGER_SUFFIX + CLASS_SEPARATOR in name:
            raise ValueError(f"in the label {name}, {CLASS_SEPARATOR} must come before one of {', '.join(STATUSES)}.")
        if not self._is_type(name):
            return span
        return replace(
            span, label=name.removesuffix(TRIGGER_SUFFIX) or name, is_type=True, status=span.status or status
        )

    def _is_type(self, name: str) -> bool:
        if self._any_suffixed or name.endswith(TRIGGER_SUFFIX):
            return name.endswith(TRIGGER_SUFFIX)
        if not self._arrows:
            return True
        if name not in self._arrows:
            raise ValueError(
                f"no relation in this file touches the label {name}, so it may be an event type or an entity type.\n"
                f"End the label of each event type with {TRIGGER_SUFFIX}, as in 收购{TRIGGER_SUFFIX}."
            )
        # Where arrows join two labels both ways, the fewer were drawn backwards.
        return any(count >= self._arrows[end][name] for end, count in self._arrows[name].items())


def trigger_label(event: Event) -> str:
    """The label from which `TriggerLabels` gets the event's type and status back."""
    return event.type + TRIGGER_SUFFIX + (CLASS_SEPARATOR + event.status if event.status else "")


def events_and_rest(spans: list[LabelledSpan], relations: list[Relation]) -> tuple[list[Record], Record]:
    """The events of a record's resolved spans; and, as keys of a document, the entities and relations that are left."""
    events = {id(span): _event(span) for span in spans if span.is_type}
    roles: dict[Id, set[str]] = {}
    other_relations = []
    for source, target, label in _joined(spans, relations):
        # An arrow that was drawn from the argument to the trigger can mean nothing else.
        trigger, other = (target, source) if target.is_type and not source.is_type else (source, target)
        if trigger.is_type:
            events[id(trigger)]["arguments"].append({"role": label or other.label, **other.place})
            roles.setdefault(other.id, set()).add(label or other.label)
        else:
            other_relations.append({"type": label, "from": source.place, "to": target.place})
    for span in spans:
        if span.is_role and span.id not in roles:
            if len(events) != 1:
                raise ValueError(
                    f"the argument {span.label} at {span.place['start']}-{span.place['end']} has no relation to any of "
                    f"the {len(events)} triggers.\nDraw one, and export as JSON: JSON-MIN leaves relations out."
                )
            next(iter(events.values()))["arguments"].append({"role": span.label, **span.place})
    entities = [
        {"type": span.label, **span.place}
        for span in spans
        if not (span.is_type or span.is_role or span.label in roles.get(span.id, ()))
    ]
    rest = {key: value for key, value in [("entities", entities), ("entity_relations", other_relations)] if value}
    return list(events.values()), rest


def argument_links(document: Document) -> list[tuple[int, Span, str]]:
    """Each argument, as the index of its event, its bare span, and its role."""
    return [
        (index, Span(argument.start, argument.end, argument.text), argument.role)
        for index, event in enumerate(document.events)
        for argument in event.arguments
    ]


def _joined(spans: list[LabelledSpan], relations: list[Relation]) -> Iterator[tuple[LabelledSpan, LabelledSpan, str]]:
    """The two ends and the label of each relation. A region with several labels is several spans with one id."""
    by_id: dict[Id, list[LabelledSpan]] = {}
    for span in spans:
        by_id.setdefault(span.id, []).append(span)
    for source, target, label in relations:
        if source not in by_id or target not in by_id:
            raise ValueError(f"a relation joins the spans {source} and {target}, but one of them is missing.")
        targets = by_id[target][:1] if label else by_id[target]
        yield from ((one, other, label) for one in by_id[source] for other in targets)


def _event(span: LabelledSpan) -> Record:
    return {"type": span.label, "trigger": span.place, "arguments": []} | (
        {"status": span.status} if span.status else {}
    )


def _parts(label: str) -> tuple[str, str | None]:
    name, separator, status = label.rpartition(CLASS_SEPARATOR)
    return (name, status) if separator and status in STATUSES else (label, None)
