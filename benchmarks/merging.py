"""How well `--merge` groups the gold mentions of a corpus with `event_id`s, beside merging by type.

python benchmarks/merging.py CORPUS                       # scores
python benchmarks/merging.py DEV --fit TRAIN --thresholds 0.6 0.7 0.8   # new weights; needs scikit-learn
"""

import json
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from event_toolkit import Document
from event_toolkit.formats import read_corpus
from event_toolkit.postprocessing.mention_pairs import mention_pairs
from event_toolkit.postprocessing.merging import THRESHOLD, WEIGHTS_FILE, merge_mentions
from event_toolkit.postprocessing.times import resolve_times
from event_toolkit.scoring.counts import Counts
from event_toolkit.scoring.tables import percent, print_table


def fit(gold: list[Document]) -> None:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    examples = [
        (features, document.events[one].event_id == document.events[other].event_id)
        for document in gold
        for one, other, features in mention_pairs(document)
        if document.events[one].event_id is not None
    ]
    features, labels = zip(*examples, strict=True)
    columns = DictVectorizer()
    model = LogisticRegression(C=0.1, fit_intercept=False, max_iter=1000).fit(columns.fit_transform(features), labels)
    weights = dict(zip(columns.feature_names_, model.coef_[0].round(2).tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


def by_type(document: Document) -> Document:
    return replace(document, events=[replace(event, event_id=event.type) for event in document.events])


def pairs(document: Document) -> set[tuple[int, int]]:
    """The pairs of mentions that share an id."""
    ids = [event.event_id for event in document.events]
    return {(one, other) for one, other in combinations(range(len(ids)), 2) if ids[one] == ids[other] is not None}


def counts(gold: list[Document], merge: Callable[[Document], Document]) -> Counts:
    correct = predicted = wanted = 0
    for document in gold:
        hidden = replace(document, events=[replace(event, event_id=None) for event in document.events])
        right, found = pairs(document), pairs(merge(hidden))
        correct, predicted, wanted = correct + len(right & found), predicted + len(found), wanted + len(right)
    return Counts(correct, predicted, wanted)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--fit", metavar="TRAIN", help="first fit the weights on this corpus, and store them")
    parser.add_argument("--thresholds", nargs="+", type=float, default=[THRESHOLD])
    args = parser.parse_args()
    if args.fit:
        fit(list(map(resolve_times, read_corpus(args.fit))))
    gold = list(map(resolve_times, read_corpus(args.corpus)))
    results = {"By type": counts(gold, by_type)}
    results |= {f"--merge at {each}": counts(gold, partial(merge_mentions, threshold=each)) for each in args.thresholds}
    rows = [
        [name, *map(percent, (each.precision, each.recall, each.f1)), each.predicted, each.gold]
        for name, each in results.items()
    ]
    print_table(f"Pairs of mentions, {len(gold)} documents", ["", "Precision", "Recall", "F1", "Merged", "Gold"], rows)


if __name__ == "__main__":
    main()
