"""The report: scores, errors and their sentences on one page."""

import pickle
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from tempfile import TemporaryFile
from typing import TextIO

from event_toolkit.documents import Document, Record
from event_toolkit.scoring.error_kinds import Kind, Outcome, Subject
from event_toolkit.text.normalising import normalise
from event_toolkit.web.pages import render_in_parts
from event_toolkit.web.passages import HUES, Passage, passages, sides
from event_toolkit.web.tally import Tally

#: The words for one and for several of each subject, and of its labels.
_WORDS = {
    Subject.TRIGGER: ("trigger", "triggers", "type", "types"),
    Subject.ARGUMENT: ("argument", "arguments", "role", "roles"),
    Subject.STATUS: ("status", "statuses", "status", "statuses"),
}
_TAGS = re.compile(r"((?:</span>)*<[^>]*>)")


def write_report(
    file: TextIO,
    pairs: Iterable[tuple[Document, Document]],
    training: Iterable[Document] | None,
    heading: dict[str, str],
) -> int:
    """Write the page for pairs of gold and predicted documents, and return their number.

    `heading` names the inputs and options. The tables need every pair first, so sentences wait in a temporary file.
    """
    tally = Tally(training)
    characters: set[str] = set()
    with TemporaryFile() as waiting:
        for gold, predicted in pairs:
            source = gold.origin if gold.id is None else str(gold.id)
            characters.update(source, gold.text)
            pickle.dump((source, gold.text, gold.text_regions, tally.add(gold, predicted)), waiting)
        waiting.seek(0)
        by_label = tally.by_label()
        sentences = _Sentences(tally, by_label)
        parts = render_in_parts(
            "report.html",
            heading=heading,
            tally=tally,
            by_label=by_label,
            subjects={subject: _described(subject, tally) for subject in by_label},
            sentences=chain.from_iterable(sentences.of(*pickle.load(waiting)) for _ in range(tally.scores.documents)),
            strings=sentences.strings,
            plain_forms=_plain_forms(characters),
            hues=HUES,
            Kind=Kind,
        )
        file.writelines(parts)
    return tally.scores.documents


def _described(subject: Subject, tally: Tally) -> Record:
    """The words and choices that the page offers for a subject."""
    one, many, label, labels = _WORDS[subject]
    names = {Kind.WRONG_LABEL: f"Wrong {label}", Kind.SEVERAL_LABELS: f"Several {labels}"}
    usual = (Kind.CORRECT, Kind.WRONG_LABEL) if subject is Subject.STATUS else set(Kind) - {Kind.SEVERAL_LABELS}
    kinds = {
        kind: names.get(kind, kind.replace("-", " ").capitalize())
        for kind in Kind
        if kind in usual or tally.kinds[subject][kind]
    }
    return {"one": one, "many": many, "label": label, "kinds": kinds, "labels": sorted(tally.by_label()[subject])}


class _Sentences:
    """Data for the page's script, which lays out only the sentences in view.

    Tags and labels recur, so a number stands for each: its index in `strings`, which the page holds after the data.
    """

    def __init__(self, tally: Tally, subjects: Container[Subject]) -> None:
        self._tally, self._subjects = tally, subjects
        self.strings: dict[str, int] = {}

    def of(self, source: str, text: str, regions: list[tuple[int, int]] | None, found: list[Outcome]) -> Iterator[list]:
        shown = [outcome for outcome in found if outcome.subject in self._subjects]
        for passage in passages(Document(text, text_regions=regions), shown):
            html = [self._number(part) if part[0] == "<" else part for part in _TAGS.split(passage.to_html()) if part]
            yield [source, passage.text, html, [self._outcome(outcome, passage) for outcome in passage.outcomes]]

    def _outcome(self, outcome: Outcome, passage: Passage) -> list:
        items = []
        for side, item in sides(outcome):
            text = passage.text_of(item)
            novelty = self._tally.novelty(text) if outcome.subject is Subject.TRIGGER else ""
            items.append([text, *map(self._number, (side, item.label, item.type, novelty))])
        return [self._number(outcome.subject), self._number(outcome.kind), *items]

    def _number(self, string: str) -> int:
        return self.strings.setdefault(string, len(self.strings))


def _plain_forms(characters: set[str]) -> dict[str, str]:
    """For the search: the other forms of the corpus's Chinese characters and quotes, each with its plain form."""
    present = {normalise(character).text for character in characters}
    forms = {character: normalise(character).text for character in map(chr, range(0x2E80, 0xA000))}
    return {character: form for character, form in forms.items() if form != character and form in present}
