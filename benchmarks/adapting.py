"""What `allennlp adapt zh-news` learns of new types, and what it keeps of the old ones."""

import os
import random
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

from measuring import measure, read_labelled, write_documents
from speed import ALLENNLP, show

import event_toolkit
from event_toolkit import Document


def f1s(model: str, gold: list[Document], types: set[str]) -> list[float]:
    """Trigger and argument F1 on these types alone."""
    found = event_toolkit.load(model).pipe(gold)
    own = [replace(each, events=[event for event in each.events if event.type in types]) for each in found]
    scores = event_toolkit.score(gold, own)
    return [100 * scores.row(row).f1 for row in ("classification", "argument_classification")]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("train", type=os.path.abspath)
    parser.add_argument("dev", type=os.path.abspath, help="its texts with a new type are scored")
    parser.add_argument("general", type=os.path.abspath, help="gold of the old types")
    parser.add_argument("--types", nargs="+", required=True, help="the new types")
    parser.add_argument("--texts", type=int, default=100, help="how many to train on")
    parser.add_argument("--folder", type=Path, default=Path("runs/adapting"))
    args = parser.parse_args()
    args.folder.mkdir(parents=True)
    os.chdir(args.folder)
    train, dev = ([each for each in read_labelled(path, args.types) if each.events] for path in (args.train, args.dev))
    few = write_documents(random.Random(1).sample(train, args.texts), "few.jsonl")
    measure(ALLENNLP, "adapt", "zh-news", "-s", "run", "--train", few)
    general, old_types = list(event_toolkit.read(args.general)), set(event_toolkit.load("zh-news").decoder.types)
    show(
        ["F1", "Old triggers", "Old arguments", "New triggers", "New arguments"],
        ["Before", *f1s("zh-news", general, old_types), None, None],
        ["After", *f1s("run", general, old_types), *f1s("run", dev, set(args.types))],
    )


if __name__ == "__main__":
    main()
