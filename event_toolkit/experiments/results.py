"""What a finished run scores on the test data, and how fast it is."""

from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import cast

import msgspec

from event_toolkit.experiments.runs import Run
from event_toolkit.formats import jsonl
from event_toolkit.formats.files import open_output
from event_toolkit.inference import load
from event_toolkit.inference.archive_detector import ArchiveDetector
from event_toolkit.scoring.counts import Scores

TASKS = ("identification", "classification")


@dataclass
class Result:
    #: For each task, each test document's correct, predicted and gold triggers.
    counts: dict[str, list[tuple[int, int, int]]]
    parameters: int
    training_seconds: float
    sentences_a_second: float
    #: Classification F1 on dev after each epoch.
    curve: list[float]


def result_of(run: Run) -> Result:
    path = run.folder / "result.json"
    if not path.exists():
        result = _measure(run, run.folder / "test_predictions.jsonl")
        with open_output(path) as file:
            file.write(msgspec.json.encode(result).decode())
    return msgspec.json.decode(path.read_bytes(), type=Result)


def _measure(run: Run, predictions_path: Path) -> Result:
    detector = cast(ArchiveDetector, load(run.archive))
    gold = list(detector.reader.documents(run.config["test_data_path"]))
    sentences = sum(1 for document in gold for _ in detector.pipeline.segments(document))
    list(detector.pipe(gold[:100]))  # first calls set up kernels
    started = perf_counter()
    predicted = list(detector.pipe(gold))
    seconds = perf_counter() - started
    with open_output(predictions_path) as file:
        jsonl.write(predicted, file)

    scores = [Scores.of(wanted.events, found.events) for wanted, found in zip(gold, predicted, strict=True)]
    rows = {task: [each.row(task) for each in scores] for task in TASKS}
    epochs = range(len(list(run.folder.glob("metrics_epoch_*.json"))))
    return Result(
        {task: [(each.correct, each.predicted, each.gold) for each in counts] for task, counts in rows.items()},
        sum(parameter.numel() for parameter in detector.model.parameters()),
        sum(run.read("metrics.json").get("epoch_seconds", [])),
        sentences / seconds,
        [run.read(f"metrics_epoch_{epoch}.json")["validation_classification_f1"] for epoch in epochs],
    )
