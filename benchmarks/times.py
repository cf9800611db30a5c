"""How often the values of times are right, on the dated articles of the general corpus's test split.

python benchmarks/times.py TEST

time_values.tsv has each Time argument's model-labelled value, or - where the article settles none.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from event_toolkit.formats import read_corpus
from event_toolkit.postprocessing.times import resolve_times
from event_toolkit.scoring.tables import print_table


def main() -> None:
    found: dict[tuple[object, int, int], str | None] = {}
    for document in map(resolve_times, read_corpus(sys.argv[1])):
        for argument in (each for event in document.events for each in event.arguments if each.role == "Time"):
            found.setdefault((document.id, argument.start, argument.end), argument.value)
    outcomes: Counter[tuple[bool, str]] = Counter()
    with Path(__file__).with_name("time_values.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            value = found[row["id"], int(row["start"]), int(row["end"])]
            outcome = "Left out" if value is None else "Right" if value == row["value"] else "Wrong"
            outcomes[row["value"] != "-", outcome] += 1
    header = ["Right", "Left out", "Wrong"]
    groups = {"Can be resolved": True, "Cannot": False}
    rows = [[name, *(outcomes[has_value, outcome] for outcome in header)] for name, has_value in groups.items()]
    print_table("Times", ["", *header], rows)


if __name__ == "__main__":
    main()
