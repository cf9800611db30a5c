"""doccano gives a span's offsets but not its text. Find which way of counting them gives likely triggers."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import Format, Labels, Source, scan_corpus
from event_toolkit.formats.doccano import Doccano
from event_toolkit.formats.json_formats import AnyRecords
from event_toolkit.formats.parts import path_and_part
from event_toolkit.formats.recognition import recognise
from event_toolkit.formats.records import scan_records
from event_toolkit.plurals import counted
from event_toolkit.text.segments import TextPipeline

_FORMATS = ("doccano", "doccano-code-points", "doccano-graphemes")
_EXAMPLES = 3


@dataclass
class Reading:
    """The triggers that one way of counting gives, in the records where the ways differ."""

    format: str
    triggers: list[str]
    at_word_edges: int
    recurring: int

    @property
    def evidence(self) -> int:
        return self.at_word_edges + self.recurring

    def __str__(self) -> str:
        examples = " ".join(map(repr, self.triggers[:_EXAMPLES]))
        return (
            f"--from {self.format}: {counted(len(self.triggers), 'trigger')}, {self.at_word_edges} at word edges, "
            f"{self.recurring} recurring. {examples}"
        )


def offset_warning(name: str, format: str | Format | None, encoding: str, pipeline: TextPipeline) -> str | None:
    """For a doccano file whose spans depend on how offsets are counted, what each way gives. Otherwise None."""
    path = path_and_part(name)[0]
    try:
        if not Path(path).is_file() or not _is_doccano(Source(path, encoding), format):
            return None
        corpora = {each: _by_origin(path, each, encoding) for each in _FORMATS}
    except InputError:  # reported where the file is read
        return None
    origins = dict.fromkeys(origin for corpus in corpora.values() for origin in corpus)
    differing = [each for each in origins if len({_spans(corpus.get(each)) for corpus in corpora.values()}) > 1]
    if not differing:
        return None
    readings = [_reading(each, corpus, differing, pipeline) for each, corpus in corpora.items()]
    used = next((each for each in readings if each.format == format), readings[0])
    records = counted(len(differing), "record has", "records have")
    cause = f"{records} emoji, rare characters or CRLF, which can be counted in several ways."
    return "\n    ".join([f"{path}: {cause}", *map(str, readings), _verdict(used, readings)])


def _is_doccano(source: Source, format: str | Format | None) -> bool:
    if format is not None:
        return isinstance(format, str) and format.startswith("doccano")
    if not isinstance(reader := recognise(source), AnyRecords):
        return isinstance(reader, Doccano)
    first = next((item[1] for item in scan_records(source) if not isinstance(item, InputError)), {})
    return Doccano().fits(first)


def _by_origin(path: str, format: str, encoding: str) -> dict[str, Document]:
    items = scan_corpus(path, format, encoding, Labels.OPTIONAL)
    return {item.origin: item for item in items if isinstance(item, Document)}


def _spans(document: Document | None) -> tuple | None:
    return None if document is None else tuple(document.events)


def _reading(format: str, corpus: dict[str, Document], differing: list[str], pipeline: TextPipeline) -> Reading:
    counts = Counter((event.type, event.trigger.text) for document in corpus.values() for event in document.events)
    reading = Reading(format, [], 0, 0)
    for document in (corpus[origin] for origin in differing if origin in corpus):
        words = [each.offsets(at, at) for each in pipeline.segments(document) for at in range(len(each.tokens))]
        starts, ends = {start for start, _ in words}, {end for _, end in words}
        for event in document.events:
            reading.triggers.append(event.trigger.text)
            reading.at_word_edges += event.key.start in starts and event.key.end in ends
            reading.recurring += counts[event.type, event.trigger.text] > 1
    return reading


def _verdict(used: Reading, readings: list[Reading]) -> str:
    best = max(readings, key=lambda reading: reading.evidence)
    if best.evidence > used.evidence:
        return f"It was read as {used.format}, and its spans seem shifted. Use --from {best.format}."
    if any(each.evidence == used.evidence and each.triggers != used.triggers for each in readings):
        return f"It was read as {used.format}. The counts do not settle it: use the way that shows your triggers."
    return f"It was read as {used.format}, which fits best."
