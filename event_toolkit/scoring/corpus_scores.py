"""The scores of a corpus, with their confidence intervals."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass, field

import numpy as np

from event_toolkit.documents import Document, Record
from event_toolkit.errors import InputError
from event_toolkit.scoring.counts import Counts, Scores, counted_events
from event_toolkit.scoring.pairing import paired
from event_toolkit.scoring.significance import confidence_interval

MATCHES = ("exact", "partial")


@dataclass
class CorpusScores(Scores):
    """Scores that are added up one document at a time. No document is kept."""

    match: str = "exact"
    documents: int = 0
    #: For each row, how many documents had each value of its counts. The bootstrap needs no more.
    _frequencies: defaultdict[str, Counter[Counts]] = field(default_factory=lambda: defaultdict(Counter), repr=False)

    def add_document(self, gold: Document, predicted: Document) -> None:
        scores = Scores.of(gold.events, counted_events(gold, predicted.events), partial=self.match == "partial")
        self.add(scores)
        self.documents += 1
        for row, counts in scores.counts.items():
            self._frequencies[row][counts] += 1

    def interval(self, row: str) -> tuple[float, float]:
        """The 95% confidence interval of a row's F1, by the bootstrap over documents."""
        frequencies = self._frequencies[row] + Counter({Counts(): self.documents - self._frequencies[row].total()})
        return confidence_interval(np.repeat(list(map(astuple, frequencies)), list(frequencies.values()), axis=0))

    def to_dict(self) -> Record:
        """What `allennlp score --json` prints."""
        rows = {
            name: {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
            | {"f1_interval": self.interval(name), **asdict(counts)}
            for name, counts in self.rows().items()
        }
        return {"match": self.match, "documents": self.documents, "scores": rows}


def score(gold: Iterable[Document], predicted: Iterable[Document], match: str = "exact") -> CorpusScores:
    """Score predicted documents against gold ones. They pair by id, or by position where a side has no ids.

    With `match="partial"`, a predicted trigger need only overlap a gold one.
    Raises `InputError` if the documents do not pair up, or if the gold has no events.
    """
    if match not in MATCHES:
        raise InputError(f"match is {match!r}. Choose from: {', '.join(MATCHES)}.")
    scores = CorpusScores(match=match)
    for one, other in paired(gold, predicted):
        scores.add_document(one, other)
    if not scores.classification.gold:
        raise InputError("The gold has no events, so there is nothing to score against.")
    return scores
