"""brat's standoff format: a .txt file of text, and an .ann file of annotations on it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from event_toolkit.documents import STATUSES, Argument, Document, Entity, Event, Record, Span
from event_toolkit.errors import InputError
from event_toolkit.formats.ace import status_of
from event_toolkit.formats.base import FORMATS, Format
from event_toolkit.formats.files import BOM, Line, read_lines
from event_toolkit.formats.offsets import Offsets
from event_toolkit.formats.source import Labels, Source

_SPAN = re.compile(r"(T\S+)\t(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)\t(.*)")
_EVENT = re.compile(r"(E\S+)\t(\S+):(\S+)((?: +\S+:\S+)*)\s*")
_ATTRIBUTE = re.compile(r"[AM]\S+\t(\S+) (\S+)(?: (.+?))?\s*")
_OTHER = re.compile(r"[RN#*]\S*\t.*")
_STATUS_BY_FLAG = {"negation": "negated", "negated": "negated", "generic": "generic", "speculation": "possible"}


@FORMATS.register("brat")
class Brat(Format):
    @classmethod
    def recognises(cls, path: Path) -> bool:
        return any(_annotation_files(path)) if path.is_dir() else path.suffix == ".ann"

    def read(self, source: Source) -> Iterator[Document | InputError]:
        path = Path(source.path)
        files = {*_annotation_files(path)} if path.is_dir() else {path.with_suffix(".ann")}
        if source.labels is Labels.IGNORED:  # a text that nobody has labelled yet has no .ann
            files.update(each.with_suffix(".ann") for each in path.rglob("[!.]*.txt"))
        items: list[Document | InputError] = []
        for file in sorted(files):
            name = (file.relative_to(path) if path.is_dir() else Path(file.name)).with_suffix("").as_posix()
            try:
                items.append(_document(file, name, source))
            except InputError as error:
                items.append(error)
        documents = [item for item in items if isinstance(item, Document)]
        events = [event for document in documents for event in document.events]
        if len(documents) == len(items) and not events and any(document.entities for document in documents):
            raise InputError(
                f"{path}: there are labelled spans here, but no events. Only brat's E lines are events: "
                "list the types under [events] in annotation.conf."
            )
        if any(event.status for event in events):  # brat writes nothing for an attribute that is not ticked
            for document in documents:
                document.events = [replace(event, status=event.status or "actual") for event in document.events]
        yield from items


def _annotation_files(folder: Path) -> Iterator[Path]:
    return folder.rglob("[!.]*.ann")


def _document(file: Path, name: str, source: Source) -> Document:
    text_file = file.with_suffix(".txt")
    needed = [text_file] if source.labels is Labels.IGNORED else [text_file, file]
    if missing := next((each for each in needed if not each.is_file()), None):
        raise InputError(f"{missing} is missing. A document of brat is a .txt and an .ann file in one folder.")
    for _ in read_lines(text_file, source.encoding):  # for its message about the encoding
        pass
    text = text_file.read_bytes().decode(source.encoding)  # with its line ends, since offsets may count them
    document = Document(text.removeprefix(BOM), id=name, origin=str(file))
    if source.labels is not Labels.IGNORED:
        lines = [line for line in read_lines(file, source.encoding) if line.text.strip()]
        _annotate(document, lines, has_bom=text.startswith(BOM))
    return document


def _annotate(document: Document, lines: list[Line], has_bom: bool) -> None:
    for line in lines:
        if not any(kind.fullmatch(line.text) for kind in (_SPAN, _EVENT, _ATTRIBUTE, _OTHER)):
            raise InputError(f"{line.origin}: {line.text[:60]!r} is no line of brat's. A tab must follow its id.")
    entities = _entities(document.text, _matching(_SPAN, lines), has_bom)
    events = _matching(_EVENT, lines)
    trigger_ids = {match[1]: match[3] for _, match in events}
    attributes: dict[str, Record] = {}
    for _, match in _matching(_ATTRIBUTE, lines):
        attributes.setdefault(match[2], {})[match[1]] = match[3] or True

    def span_of(id: str, line: Line) -> Span:
        """An event that is another's argument stands for its trigger."""
        if (entity := entities.get(trigger_ids.get(id, id))) is None:
            raise InputError(f"{line.origin}: this event refers to {id}, which is no span or event of this file.")
        return Span(entity.start, entity.end, entity.text, extra=entity.extra)

    for line, match in events:
        pairs = [pair.rsplit(":", 1) for pair in match[4].split()]
        roles, own = {role for role, _ in pairs}, attributes.get(match[1], {})
        arguments = tuple(_argument(span_of(id, line), role, roles) for role, id in pairs)
        extra = {"attributes": own} if own else {}
        document.events.append(Event(match[2], span_of(match[3], line), arguments, extra=extra, status=_status(own)))
    document.events.sort(key=lambda event: event.key)
    triggers = set(trigger_ids.values())
    document.entities = tuple(
        replace(entity, extra={**entity.extra, "id": id} | ({"attributes": attributes[id]} if id in attributes else {}))
        for id, entity in entities.items()
        if id not in triggers
    )
    if other := [line.text for line, _ in _matching(_OTHER, lines)]:
        document.extra["other_annotations"] = other


def _matching(kind: re.Pattern[str], lines: list[Line]) -> list[tuple[Line, re.Match[str]]]:
    return [(line, match) for line in lines if (match := kind.fullmatch(line.text))]


def _entities(text: str, lines: list[tuple[Line, re.Match[str]]], has_bom: bool) -> dict[str, Entity]:
    """Each span by its id. One in several fragments runs from the first to the last, and keeps them as a key."""
    fragments = [[tuple(map(int, each.split())) for each in match[3].split(";")] for _, match in lines]
    claims = [
        (own[0][0], own[0][1], match[4]) for own, (_, match) in zip(fragments, lines, strict=True) if len(own) == 1
    ]
    # brat counts a BOM as a character, unless an editor added it afterwards.
    shift = has_bom and not all(text[start:end] == words for start, end, words in claims)
    offsets = Offsets.matching(text, [(start - shift, end - shift, words) for start, end, words in claims])
    entities = {}
    for (line, match), own in zip(lines, fragments, strict=True):
        try:
            places = [offsets.ours(start - shift, end - shift) for start, end in own]
        except ValueError as error:
            raise InputError(f"{line.origin}: {error}") from error
        if (found := " ".join(text[start:end] for start, end in places)).split() != match[4].split():
            raise InputError(f"{line.origin}: {match[1]} says {match[4]!r} at {match[3]}, but the .txt has {found!r}.")
        start, end = min(places)[0], max(places)[1]
        extra = {"fragments": places} if len(places) > 1 else {}
        entities[match[1]] = Entity(start, end, text[start:end], match[2], extra=extra)
    return entities


def _argument(span: Span, role: str, roles: set[str]) -> Argument:
    """brat numbers a role that an event has again: Victim, Victim2."""
    first = role.rstrip("0123456789")
    return Argument(span.start, span.end, span.text, first if first in roles else role, extra=span.extra)


def _status(attributes: Record) -> str | None:
    named = {name.lower(): str(value).lower() for name, value in attributes.items()}
    if named.get("status") in STATUSES:
        return named["status"]
    flagged = (status for flag, status in _STATUS_BY_FLAG.items() if named.get(flag) in ("true", "yes"))
    return next(flagged, status_of(named))
