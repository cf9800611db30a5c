"""Plain data: gold, predictions and converted files all have this shape."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from event_toolkit.markup import STYLE, Mark, hue_of, marked

Record = dict[str, Any]

#: Whether an event happened, did not happen, may happen, or is only a kind of event.
STATUSES = ("actual", "negated", "possible", "generic")


@dataclass(frozen=True, slots=True)
class Span:
    """`document.text[start:end]`, counted in code points."""

    start: int
    end: int
    text: str
    extra: Record = field(default_factory=dict, compare=False, repr=False, kw_only=True)

    def trimmed(self) -> tuple[int, int]:
        """The offsets without blanks at the edges, which annotation tools often take in."""
        start = self.end - len(self.text.lstrip())
        return start, start + len(self.text.strip())

    def to_dict(self) -> Record:
        return {"start": self.start, "end": self.end, "text": self.text, **self.extra}


@dataclass(frozen=True, slots=True)
class Argument(Span):
    role: str
    score: float | None = field(default=None, compare=False)
    #: For a time, the same in ISO 8601.
    value: str | None = field(default=None, compare=False)

    def to_dict(self) -> Record:
        return {"role": self.role, **Span.to_dict(self), **_present(score=self.score, value=self.value)}


@dataclass(frozen=True, slots=True)
class Entity(Span):
    """A gold entity mention."""

    type: str

    def to_dict(self) -> Record:
        return {"type": self.type, **Span.to_dict(self)}


class Trigger(NamedTuple):
    """What makes an event distinct when it is tagged or scored."""

    start: int
    end: int
    type: str


@dataclass(frozen=True, slots=True)
class Event:
    type: str
    trigger: Span
    arguments: tuple[Argument, ...] = ()
    score: float | None = None
    extra: Record = field(default_factory=dict, compare=False, repr=False)
    #: One of `STATUSES`.
    status: str | None = None
    #: The same on all mentions of one real event in a document.
    event_id: str | int | None = None

    @property
    def key(self) -> Trigger:
        return Trigger(*self.trigger.trimmed(), self.type)

    def to_dict(self) -> Record:
        record: Record = {"type": self.type, "trigger": self.trigger.to_dict()}
        record |= _present(score=self.score, status=self.status, event_id=self.event_id)
        return {**record, "arguments": [argument.to_dict() for argument in self.arguments], **self.extra}


@dataclass(slots=True)
class Document:
    text: str
    events: list[Event] = field(default_factory=list)
    id: str | int | None = None
    #: The stretches of `text` that hold content, where not all of it does: an ACE header holds none.
    text_regions: list[tuple[int, int]] | None = field(default=None, repr=False)
    #: The user's other keys, handed through.
    extra: Record = field(default_factory=dict, repr=False)
    #: The file and line, for messages.
    origin: str = field(default="", compare=False, repr=False)
    #: When the text was written.
    date: str | None = field(default=None, repr=False)
    entities: tuple[Entity, ...] = field(default=(), repr=False)

    def with_coarse_types(self) -> "Document":
        """Each type up to its first dot."""
        return replace(self, events=[replace(event, type=event.type.split(".")[0]) for event in self.events])

    def faults(self) -> Iterator[str]:
        """Describe every span whose offsets do not give its text."""
        for event in self.events:
            named = [("trigger", event.trigger), *((f"argument {each.role}", each) for each in event.arguments)]
            for name, span in named:
                claim = f"the {name} of a {event.type} event says {span.text!r} at {span.start}-{span.end}"
                if not 0 <= span.start < span.end <= len(self.text):
                    yield f"{claim}, which is no span of a text of {len(self.text)} characters."
                elif (found := self.text[span.start : span.end]) != span.text:
                    yield f"{claim}, but the text has {found!r} there. Offsets count code points, end exclusive."
                elif found.isspace():
                    yield f"{claim}, which is blank."
        previous_end = 0
        for start, end in self.text_regions or ():
            if not previous_end <= start <= end <= len(self.text):
                yield f"the text region {start}-{end} is out of order or outside the text."
            previous_end = end

    def to_dict(self) -> Record:
        record: Record = {} if self.id is None else {"id": self.id}
        record |= {"text": self.text, "events": [event.to_dict() for event in self.events]}
        if self.text_regions is not None:
            record["text_regions"] = [list(region) for region in self.text_regions]
        if self.entities:
            record["entities"] = [entity.to_dict() for entity in self.entities]
        return record | _present(date=self.date) | self.extra

    def to_html(self) -> str:
        """The text with its triggers and arguments marked, for `markup.STYLE`. A mark's group is its event's index."""
        triggers = [
            Mark(event.trigger.start, event.trigger.end, event.type, hue_of(event.type), "trigger", index)
            for index, event in enumerate(self.events)
        ]
        arguments = [
            Mark(argument.start, argument.end, argument.role, hue_of(event.type), "argument", index)
            for index, event in enumerate(self.events)
            for argument in event.arguments
        ]
        return marked(self.text, triggers + arguments)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return f"<style>{STYLE}</style>{self.to_html()}"


def _present(**values: object) -> Record:
    return {key: value for key, value in values.items() if value is not None}
