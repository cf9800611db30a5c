"""What a model of a few dozen sentences finds in unrelated text, with and without the general text."""

import json
import os
from argparse import ArgumentParser
from pathlib import Path

from measuring import measure, read_labelled, write_documents
from speed import ALLENNLP, HERE, show

import event_toolkit
from event_toolkit.suggesting.candidates import sentences_of

PER_TYPE = 20


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("train", type=os.path.abspath, help=f"the first {PER_TYPE} documents of each type are used")
    parser.add_argument("test", type=os.path.abspath)
    parser.add_argument("unrelated", type=os.path.abspath, help="raw text without such events")
    parser.add_argument("--types", nargs="+", required=True)
    parser.add_argument("--config", type=os.path.abspath, default=HERE.parent / "training_config/fast.jsonnet")
    parser.add_argument("--folder", type=Path, default=Path("runs/few-labels"))
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(args.folder)
    train, gold = (read_labelled(path, args.types) for path in (args.train, args.test))
    few = [
        document
        for type in args.types
        for document in [each for each in train if each.events and each.events[0].type == type][:PER_TYPE]
    ]
    unrelated = [sentence for document in event_toolkit.read(args.unrelated) for sentence in sentences_of(document)]
    rows = []
    for background in (None, "general_text"):
        overrides = {"train_data_path": write_documents(few, "few.jsonl"), "validation_data_path": None}
        overrides["data_loader.background"] = background
        measure(ALLENNLP, "train", args.config, "-s", "run", "--force", "-o", json.dumps(overrides))
        detector = event_toolkit.load("run/model.tar.gz")
        counts = event_toolkit.score(gold, detector.pipe(gold)).classification
        alarms = sum(bool(sentence.events) for sentence in detector.pipe(unrelated)) / len(unrelated)
        rows.append([background or "none", 100 * counts.precision, 100 * counts.recall, 1000 * alarms])
    show(["Background", "P", "R", f"Alarms in 1,000 of {len(unrelated):,} sentences"], *rows)


if __name__ == "__main__":
    main()
