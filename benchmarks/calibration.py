"""How often a model's events are right, by their score.

python benchmarks/calibration.py MODEL GOLD
"""

import sys
from collections import defaultdict
from statistics import mean

import event_toolkit
from event_toolkit.scoring.tables import print_table

BANDS = (0.0, 0.5, 0.7, 0.85, 0.95)


def main() -> None:
    model, corpus = sys.argv[1:]
    gold = list(event_toolkit.read(corpus))
    bands: dict[float, list[tuple[float, bool]]] = defaultdict(list)
    for document, predicted in zip(gold, event_toolkit.load(model).pipe(gold), strict=True):
        right = {event.key for event in document.events}
        for key, score in {event.key: event.score or 0.0 for event in predicted.events}.items():
            bands[max(low for low in BANDS if low <= score)].append((score, key in right))
    rows = [
        [f"{low} or more", len(events), *(f"{mean(column):.3f}" for column in zip(*events, strict=True))]
        for low, events in sorted(bands.items())
    ]
    print_table("Triggers", ["Score", "Events", "Mean score", "Share right"], rows)


if __name__ == "__main__":
    main()
