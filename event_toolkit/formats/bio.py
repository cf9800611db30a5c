"""CoNLL-style columns: a token and its tag on each line, and a blank line after each document."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TextIO

from event_toolkit.documents import Document, Event
from event_toolkit.errors import InputError
from event_toolkit.formats import bio_tags
from event_toolkit.formats.base import FORMATS, Format
from event_toolkit.formats.files import Line
from event_toolkit.formats.omissions import all_but, counting
from event_toolkit.formats.source import Labels, Source, raising
from event_toolkit.formats.tokens import Tokens, is_chinese, joined

# A tag without a type counts here, so that the reader can say what is wrong with it.
_TAGGED_LINE = re.compile(r"-DOCSTART-.*|\S+(?:\t.*\t|(?: +\S+){0,4} +|\t)(?:O|[BIMELSU](?:[-_]\S+)?)")


@FORMATS.register("bio")
class Bio(Format):
    suffixes = (".bio", ".bioes", ".bmes", ".conll", ".iob", ".iob2")

    def read(self, source: Source) -> Iterator[Document | InputError]:
        for is_gap, group in groupby(filter(_is_no_comment, source.scan_lines()), _is_gap):
            if not is_gap:
                lines = list(group)
                try:
                    yield _document(list(raising(lines)), source)
                except InputError as error:
                    yield error

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        lost: Counter[str] = Counter()
        for document in counting(documents, lost, *all_but()):
            tokens = Tokens.cut(document.text, (event.trigger for event in document.events))
            if not tokens.tokens:
                lost["blank documents"] += 1
                continue
            lost["documents' exact spacing"] += joined(tokens.tokens) != document.text
            columns = [tokens.tokens, _tags(document, tokens, lost)] if document.is_labelled else [tokens.tokens]
            file.write("".join("\t".join(row) + "\n" for row in zip(*columns, strict=True)) + "\n")
        return lost


def is_tagged(line: str) -> bool:
    """Whether a line looks like a token, perhaps other columns, and a tag."""
    return bool(_TAGGED_LINE.fullmatch(line[:1000]))


def _is_gap(line: Line | InputError) -> bool:
    return isinstance(line, Line) and (not line.text.strip() or line.text.startswith("-DOCSTART-"))


def _is_no_comment(line: Line | InputError) -> bool:
    return isinstance(line, InputError) or not re.match(r"# +\S", line.text) or _has_tag(_columns(line))


def _columns(line: Line) -> list[str]:
    text = line.text.rstrip()
    return text.split("\t") if "\t" in text else re.split(" +", text)


def _has_tag(row: list[str]) -> bool:
    return len(row) > 1 and bool(bio_tags.TAG.fullmatch(row[-1].strip()))


def _document(lines: list[Line], source: Source) -> Document:
    rows = list(map(_columns, lines))
    if all(len(row) > 2 and row[0] == str(number) for number, row in enumerate(rows, start=1)):
        rows = [row[1:] for row in rows]
    words = _without_positions([row[0] or " " for row in rows])
    tokens = Tokens(joined(words), words)
    document = Document(tokens.text, source.no_events(), origin=lines[0].origin)
    widths = {len(row) for row in rows}
    # Prediction needs no sound tags. But where the lines differ in their columns, some are text that would be dropped.
    if (source.labels is Labels.IGNORED and len(widths) == 1) or (source.labels is Labels.OPTIONAL and widths == {1}):
        return document
    for line, row in zip(lines, rows, strict=True):
        if not _has_tag(row):
            raise InputError(f"{line.origin}: {line.text[:60]!r} is not a token and a tag, such as O or B-Attack.")
    if source.labels is not Labels.IGNORED:
        spans = bio_tags.decode([row[-1].strip() for row in rows])
        document.events = [_event(span, tokens, lines) for span in spans]
    return document


def _without_positions(words: list[str]) -> list[str]:
    """The Weibo corpus follows each character with its position in its word: 收0 购1 了0."""
    position = -1
    for word in words:
        if word[1:] not in ("0", str(position + 1)):
            return words
        position = int(word[1:])
    return [word[0] for word in words] if is_chinese("".join(words)) else words


def _event(span: bio_tags.TaggedSpan, tokens: Tokens, lines: list[Line]) -> Event:
    first, past, type = span
    try:
        return Event(type, tokens.span(first, past))
    except ValueError as error:
        raise InputError(f"{lines[first].origin}: the trigger of a {type} event is blank.") from error


def _tags(document: Document, tokens: Tokens, lost: Counter[str]) -> list[str]:
    """Taking the earliest ends first keeps as many triggers as one column can hold."""
    spans: list[bio_tags.TaggedSpan] = []
    for event in sorted(document.events, key=lambda event: event.key.end):
        first, past = tokens.indices(event.trigger)
        if spans and first < spans[-1][1]:
            lost["events that share a token with another"] += 1
            continue
        type = re.sub(r"\s", "_", event.type)
        lost["blanks in the types of events"] += type != event.type
        spans.append((first, past, type))
    return bio_tags.encode(len(tokens.tokens), spans)
