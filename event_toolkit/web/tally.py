"""The figures of the report's tables, added up one document at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from event_toolkit.documents import Document
from event_toolkit.scoring.corpus_scores import CorpusScores
from event_toolkit.scoring.counts import Counts, counted_events
from event_toolkit.scoring.error_kinds import Kind, Outcome, Subject, outcomes
from event_toolkit.text.normalising import normalise


class Tally:
    """`training` is the corpus that tells seen triggers from unseen ones, if there is one."""

    def __init__(self, training: Iterable[Document] | None) -> None:
        self._known = None
        if training is not None:
            self._known = {_form(event.trigger.text) for document in training for event in document.events}
        self.scores = CorpusScores()
        self.by_novelty = {} if training is None else {"Seen": Counts(), "Unseen": Counts()}
        self.kinds: defaultdict[Subject, Counter[Kind]] = defaultdict(Counter)
        #: The cells of each confusion matrix, by kind, gold label and predicted label. None is no label.
        self.cells: defaultdict[Subject, Counter[tuple[Kind, str | None, str | None]]] = defaultdict(Counter)

    def add(self, gold: Document, predicted: Document) -> list[Outcome]:
        """Count a pair of documents, and return its outcomes."""
        self.scores.add_document(gold, predicted)
        found = outcomes(gold.events, counted_events(gold, predicted.events))
        for outcome in found:
            self.kinds[outcome.subject][outcome.kind] += 1
            self._add_cells(outcome)
            if self.by_novelty and outcome.subject is Subject.TRIGGER:
                for item in outcome.gold:
                    counts = Counts(correct=int(outcome.kind is Kind.CORRECT), gold=1)
                    self.by_novelty[self.novelty(gold.text[item.start : item.end])] += counts
                for item in outcome.predicted:
                    self.by_novelty[self.novelty(gold.text[item.start : item.end])] += Counts(predicted=1)
        return found

    def novelty(self, trigger: str) -> str:
        """`Seen` or `Unseen`; empty without a training corpus."""
        return "" if self._known is None else "Seen" if _form(trigger) in self._known else "Unseen"

    def by_label(self) -> dict[Subject, dict[str, Counts]]:
        """The scores of each type, role and status, the most frequent first, for the subjects that both sides have."""
        rows = self.scores.rows()
        tables = {Subject.TRIGGER: self.scores.by_type}
        if "argument_classification" in rows:
            tables[Subject.ARGUMENT] = self.scores.by_role
        if "status" in rows:
            tables[Subject.STATUS] = self.scores.by_status
        return {
            subject: dict(sorted(table.items(), key=lambda item: (-item[1].gold, item[0])))
            for subject, table in tables.items()
        }

    def _add_cells(self, outcome: Outcome) -> None:
        cells = self.cells[outcome.subject]
        if outcome.kind in (Kind.CORRECT, Kind.WRONG_LABEL):
            cells[outcome.kind, outcome.gold[0].label, outcome.predicted[0].label] += 1
        else:
            cells.update((outcome.kind, item.label, None) for item in outcome.gold)
            cells.update((outcome.kind, None, item.label) for item in outcome.predicted)


@lru_cache(maxsize=1 << 14)
def _form(trigger: str) -> str:
    """What a model sees of a trigger, whatever its script and spacing."""
    return normalise(trigger).text
