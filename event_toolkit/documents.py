"""Plain data: gold, predictions and converted files all have this shape.

These classes are the schema of our JSON too. `KEYS` names the fields that are written, and their annotations check
what is read.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Meta

from event_toolkit.markup import STYLE, Mark, hue_of, marked

Record = dict[str, Any]
Name = Annotated[str, Meta(min_length=1)]
Id = str | int | None

#: Whether an event happened, did not happen, may happen, or is only a kind of event.
STATUSES = ("actual", "negated", "possible", "generic")

_SCALARS = frozenset({str, int, float})


class JsonObject:
    """A document, or a part of one, that is written as a JSON object."""

    __slots__ = ()

    #: The fields that are keys of the object, in the order in which they are written. None is not written.
    KEYS: ClassVar[tuple[str, ...]]
    #: The user's other keys, handed through.
    extra: Record

    def to_dict(self) -> Record:
        record = {}
        for key in self.KEYS:
            if (value := getattr(self, key)) is not None:
                record[key] = value if type(value) in _SCALARS else _plain(value)
        return record | self.extra | record if self.extra else record


@dataclass(frozen=True, slots=True)
class Span(JsonObject):
    """A stretch of the document's text. Offsets count code points, end exclusive."""

    KEYS: ClassVar[tuple[str, ...]] = ("start", "end", "text")

    start: int
    end: int
    text: str
    extra: Record = field(default_factory=dict, compare=False, repr=False, kw_only=True)

    def trimmed(self) -> tuple[int, int]:
        """The offsets without blanks at the edges, which annotation tools often take in."""
        start = self.end - len(self.text.lstrip())
        return start, start + len(self.text.strip())

    def fault(self, text: str) -> str | None:
        """Why this is no span of `text`, or None if it is one."""
        if not 0 <= self.start < self.end <= len(text):
            cause = f"which is no span of a text of {len(text)} characters."
        elif (found := text[self.start : self.end]) != self.text:
            cause = f"but the text has {found!r} there. Offsets count code points, end exclusive."
        elif found.isspace():
            cause = "which is blank."
        else:
            return None
        return f"says {self.text!r} at {self.start}-{self.end}, {cause}"


@dataclass(frozen=True, slots=True)
class Argument(Span):
    """A participant, time or place of an event."""

    KEYS = ("role", *Span.KEYS, "score", "value")

    role: Name
    score: Annotated[float | int | None, Meta(description="A prediction's confidence, from 0 to 1.")] = field(
        default=None, compare=False
    )
    value: Annotated[str | None, Meta(description="For a time, the same in ISO 8601.")] = field(
        default=None, compare=False
    )


@dataclass(frozen=True, slots=True)
class Entity(Span):
    """A gold entity mention."""

    KEYS = ("type", *Span.KEYS)

    type: Name


class Trigger(NamedTuple):
    """What makes an event distinct when it is tagged or scored."""

    start: int
    end: int
    type: str


@dataclass(frozen=True, slots=True)
class Event(JsonObject):
    """One mention of an event."""

    KEYS = ("type", "trigger", "score", "status", "event_id", "arguments")

    type: Name
    trigger: Span
    arguments: tuple[Argument, ...] = ()
    score: Annotated[float | int | None, Meta(description="A prediction's confidence, from 0 to 1.")] = None
    extra: Record = field(default_factory=dict, compare=False, repr=False)
    status: Annotated[str | None, Meta(description=f"One of {', '.join(STATUSES)}.")] = None
    event_id: Annotated[Id, Meta(description="The same on all mentions of one real event in a document.")] = None

    @property
    def key(self) -> Trigger:
        return Trigger(*self.trigger.trimmed(), self.type)


class Unlabelled(list[Event]):
    """The `events` of a document that was never labelled. Unlike `[]`, it does not say that there are none."""


@dataclass(slots=True)
class Document(JsonObject):
    """A text with its events."""

    KEYS = ("id", "text", "events", "text_regions", "entities", "date", "labelled_types")

    text: str
    events: list[Event] = field(default_factory=list)
    id: Id = None
    text_regions: Annotated[
        list[tuple[int, int]] | None, Meta(description="The stretches of the text that a model reads, if not all.")
    ] = field(default=None, repr=False)
    extra: Record = field(default_factory=dict, repr=False)
    #: The file and line, for messages.
    origin: str = field(default="", compare=False, repr=False)
    date: Annotated[str | None, Meta(description="When the text was written.")] = field(default=None, repr=False)
    entities: tuple[Entity, ...] = field(default=(), repr=False)
    labelled_types: Annotated[
        tuple[Name, ...] | None, Meta(description="The only types that the text was labelled for, if not all.")
    ] = field(default=None, repr=False)

    @property
    def is_labelled(self) -> bool:
        return bool(self.events) or not isinstance(self.events, Unlabelled)

    def with_coarse_types(self) -> "Document":
        """Each type up to its first dot."""
        events = [replace(event, type=event.type.split(".")[0]) for event in self.events]
        types = self.labelled_types and tuple(dict.fromkeys(type.split(".")[0] for type in self.labelled_types))
        return replace(self, events=events or self.events, labelled_types=types)

    def faults(self) -> Iterator[str]:
        """Describe every span whose offsets do not give its text."""
        for event in self.events:
            named = [("trigger", event.trigger), *((f"argument {each.role}", each) for each in event.arguments)]
            for name, span in named:
                if fault := span.fault(self.text):
                    yield f"the {name} of a {event.type} event {fault}"
        for entity in self.entities:
            if fault := entity.fault(self.text):
                yield f"a {entity.type} entity {fault}"
        previous_end = 0
        for start, end in self.text_regions or ():
            if not previous_end <= start <= end <= len(self.text):
                yield f"the text region {start}-{end} is out of order or outside the text."
            previous_end = end

    def to_dict(self) -> Record:
        record = JsonObject.to_dict(self)
        if not self.is_labelled:
            del record["events"]
        if not self.entities:
            del record["entities"]
            record |= {key: value for key, value in self.extra.items() if key == "entities"}
        return record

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


def _plain(value: object) -> object:
    if isinstance(value, JsonObject):
        return value.to_dict()
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value
