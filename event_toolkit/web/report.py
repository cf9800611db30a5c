"""The report: scores, errors and their sentences on one page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import lru_cache

from event_toolkit.documents import Document, Event, Record
from event_toolkit.scoring.counts import Counts, Scores
from event_toolkit.scoring.error_kinds import Kind, Outcome, outcomes
from event_toolkit.scoring.significance import confidence_interval
from event_toolkit.text.normalising import normalise
from event_toolkit.web.pages import render
from event_toolkit.web.passages import HUES, passages

Pairs = Sequence[tuple[Document, Document]]


def report(pairs: Pairs, training: Iterable[Document] | None, heading: dict[str, str]) -> str:
    """The page for pairs of gold and predicted documents. `heading` names its inputs and options."""
    known = None if training is None else {_form(event.trigger.text) for each in training for event in each.events}
    scores = [Scores.of(gold.events, predicted.events) for gold, predicted in pairs]
    total = Scores.total(scores)
    sentences = list(_sentences(pairs, known))
    rows = [outcome for sentence in sentences for outcome in sentence["outcomes"]]
    return render(
        "report.html",
        heading=heading,
        documents=len(pairs),
        totals=list(_totals(total, scores)),
        by_type=dict(sorted(total.by_type.items(), key=lambda item: (-item[1].gold, item[0]))),
        by_novelty=None if known is None else _by_novelty(pairs, known),
        kinds={kind: sum(row["kind"] is kind for row in rows) for kind in Kind},
        confusions=Counter((row["kind"], row["gold"], row["predicted"]) for row in rows),
        sentences=sentences,
        Kind=Kind,
        hues=HUES,
    )


def _totals(total: Scores, documents: list[Scores]) -> Iterator[tuple[str, Counts, tuple[float, float]]]:
    for name, counts in total.rows().items():
        if "/" not in name:
            interval = confidence_interval([astuple(scores.row(name)) for scores in documents])
            yield name.replace("_", " ").capitalize(), counts, interval


def _by_novelty(pairs: Pairs, known: set[str]) -> dict[str, Counts]:
    def only(novelty: str, document: Document) -> list[Event]:
        return [event for event in document.events if _novelty(event.trigger.text, known) == novelty]

    return {
        name: Scores.total(Scores.of(only(name, gold), only(name, found)) for gold, found in pairs).classification
        for name in ("Seen", "Unseen")
    }


def _sentences(pairs: Pairs, known: set[str] | None) -> Iterator[Record]:
    """Data for the page's script, which lays out only the few that are in view."""
    for gold, predicted in pairs:
        for passage in passages(gold, outcomes(gold.events, predicted.events)):
            yield {
                "source": gold.origin if gold.id is None else str(gold.id),
                "text": passage.text,
                "html": passage.to_html(),
                "outcomes": [_row(outcome, gold.text, known) for outcome in passage.outcomes],
            }


def _row(outcome: Outcome, text: str, known: set[str] | None) -> Record:
    start, end, _ = outcome.triggers[0]
    return {
        "kind": outcome.kind,
        "gold": outcome.gold and outcome.gold.type,
        "predicted": outcome.predicted and outcome.predicted.type,
        "trigger": text[start:end],
        "novelty": None if known is None else _novelty(text[start:end], known),
    }


def _novelty(trigger: str, known: set[str]) -> str:
    return "Seen" if _form(trigger) in known else "Unseen"


@lru_cache(maxsize=1 << 14)
def _form(trigger: str) -> str:
    """What a model sees of a trigger, whatever its script and spacing."""
    return normalise(trigger).text
