"""ACE 2005: an .sgm file of text, and an .apf.xml file of annotations on it."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from lxml import etree

from event_toolkit.documents import Argument, Document, Entity, Event, Record, Span
from event_toolkit.errors import InputError
from event_toolkit.formats import sgm
from event_toolkit.formats.ace_tree import APF, SGM, find_documents, is_ace
from event_toolkit.formats.base import FORMATS, Format
from event_toolkit.formats.source import Labels, Source

_ATTRIBUTES = ("MODALITY", "POLARITY", "GENERICITY", "TENSE")
# The first that an event has gives its status.
_STATUS_BY_ATTRIBUTE = [
    ("polarity", "negative", "negated"),
    ("genericity", "generic", "generic"),
    ("modality", "other", "possible"),
    ("tense", "future", "possible"),
]
# The type of a mention whose parent has no TYPE, as a timex2 never does.
_MENTION_TYPES = {"entity_mention": "Entity", "value_mention": "Value", "timex2_mention": "Time"}
_ENTITY_KEYS = {"subtype": "SUBTYPE", "entity_id": "ID"}

T = TypeVar("T")


@FORMATS.register("ace")
class Ace(Format):
    @classmethod
    def recognises(cls, path: Path) -> bool:
        return is_ace(path)

    def read(self, source: Source) -> Iterator[Document | InputError]:
        for stem in find_documents(Path(source.path)):
            try:
                yield from _read_pair(Path(f"{stem}{SGM}"), Path(f"{stem}{APF}"), source)
            except InputError as error:
                yield error


def status_of(attributes: Mapping[str, str]) -> str | None:
    """The status that ACE's attributes, named in lower case, stand for. None where an event has none of them."""
    if not any(name in attributes for name, _, _ in _STATUS_BY_ATTRIBUTE):
        return None
    found = (status for name, value, status in _STATUS_BY_ATTRIBUTE if attributes.get(name, "").lower() == value)
    return next(found, "actual")


def _read_pair(text_file: Path, apf_file: Path, source: Source) -> Iterator[Document | InputError]:
    if not text_file.is_file():
        raise InputError(f"{apf_file}: its text, {text_file.name}, is missing from the same folder.")
    document = sgm.read(text_file, source.encoding)
    if source.labels is Labels.IGNORED:
        # A model may take gold entities as input. Prediction needs no annotations, sound or not.
        with suppress(InputError, FileNotFoundError):
            document.entities = _Annotations(apf_file, document.text).entities()
    elif not apf_file.is_file():
        raise InputError(f"{text_file}: its annotations, {apf_file.name}, are missing from the same folder.")
    else:
        annotations = _Annotations(apf_file, document.text)
        document.events, document.entities = annotations.events(), annotations.entities()
        yield from annotations.errors.values()
    yield document


class _Annotations:
    """An .apf.xml file, each span of which is verified against the text."""

    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, text
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        try:
            self._root = etree.fromstring(path.read_bytes(), parser)
        except etree.XMLSyntaxError as error:
            raise InputError(f"{path}, line {error.lineno}: not well-formed XML ({error.msg}).") from error
        if self._root.tag != "source_file":
            raise self._error(self._root, f"an APF file starts with <source_file>, not <{self._root.tag}>.")
        self._mentions = {mention.get("ID"): mention for mention in self._root.iter(*_MENTION_TYPES)}
        #: One for each bad span, which is left out. They are keyed by message, since arguments share mentions.
        self.errors: dict[str, InputError] = {}

    def events(self) -> list[Event]:
        events = [
            each
            for event in self._root.iter("event")
            for each in self._sound(partial(self._event, event), event.iter("event_mention"))
        ]
        return sorted(events, key=lambda event: event.key)

    def entities(self) -> tuple[Entity, ...]:
        entities = self._sound(self._entity, self._root.iter(*_MENTION_TYPES))
        return tuple(sorted(entities, key=lambda entity: (entity.start, entity.end)))

    def _sound(self, read: Callable[[etree._Element], T], elements: Iterable[etree._Element]) -> Iterator[T]:
        for element in elements:
            try:
                yield read(element)
            except InputError as error:
                self.errors[str(error)] = error

    def _event(self, event: etree._Element, mention: etree._Element) -> Event:
        attributes = {name.lower(): value for name in _ATTRIBUTES if (value := event.get(name)) is not None}
        return Event(
            f"{self._attribute(event, 'TYPE')}.{self._attribute(event, 'SUBTYPE')}",
            self._span(mention, "anchor", mention.get("ID")),
            tuple(self._sound(self._argument, mention.iter("event_mention_argument"))),
            extra=attributes,
            status=status_of(attributes),
            event_id=event.get("ID"),
        )

    def _entity(self, mention: etree._Element) -> Entity:
        span, parent = self._span(mention, "extent", mention.get("ID")), next(mention.iterancestors())
        extra: Record = {key: value for key, name in _ENTITY_KEYS.items() if (value := parent.get(name))}
        if mention.find("head") is not None:
            extra["head"] = self._span(mention, "head", mention.get("ID")).to_dict()
        return Entity(span.start, span.end, span.text, parent.get("TYPE") or _MENTION_TYPES[mention.tag], extra=extra)

    def _argument(self, link: etree._Element) -> Argument:
        name = link.get("REFID")
        holder = link if link.find("extent") is not None else self._mentions.get(name)
        if holder is None:
            raise self._error(link, f"an argument refers to mention {name}, which this file does not have.")
        span = self._span(holder, "extent", name)
        return Argument(span.start, span.end, span.text, self._attribute(link, "ROLE"))

    def _span(self, holder: etree._Element, tag: str, name: str | None) -> Span:
        charseq = holder.find(f"{tag}/charseq")
        if charseq is None:
            raise self._error(holder, f"mention {name} has no <{tag}> with a <charseq>.")
        first, last = self._attribute(charseq, "START"), self._attribute(charseq, "END")
        if not (first.isdecimal() and last.isdecimal()):
            raise self._error(charseq, f"mention {name} has the offsets {first}-{last}, which are not numbers.")
        start, end = int(first), int(last) + 1
        claimed, found = charseq.text or "", self._text[start:end]
        if _unwrapped(claimed) not in (_unwrapped(found), _unwrapped(html.unescape(found))):
            raise self._error(
                charseq,
                f"mention {name} says {claimed!r} at {first}-{last}, but the .sgm has {found!r} there.\n"
                "The two files may be from different releases. `allennlp check-data` lists every such mention.",
            )
        return Span(start, end, found)

    def _attribute(self, element: etree._Element, name: str) -> str:
        if not (value := element.get(name)):
            raise self._error(element, f"<{element.tag}> has no {name}.")
        return value

    def _error(self, element: etree._Element, message: str) -> InputError:
        return InputError(f"{self._path}, line {element.sourceline}: {message}")


def _unwrapped(text: str) -> str:
    return "".join(text.split())
