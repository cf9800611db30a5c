"""The Python API beside `load`. Each function imports torch only if it needs it."""

import logging
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from event_toolkit.cores import share_the_cores
from event_toolkit.documents import Document
from event_toolkit.formats import Labels, scan_corpus
from event_toolkit.formats.bad_records import sound
from event_toolkit.inference import load
from event_toolkit.tables import TextColumns

if TYPE_CHECKING:
    from event_toolkit.inference.detector import Detector
    from event_toolkit.scoring.corpus_scores import CorpusScores


def read(
    path: str | Path,
    format: str | None = None,
    encoding: str = "utf-8",
    skip_bad: bool = False,
    text_columns: Sequence[str] = (),
) -> Iterator[Document]:
    """The documents of a file in any format, a folder, or `PATH#dev`, with their events if they are labelled.

    text_columns: the columns of a table, or the keys of JSON, that hold the text.
    """
    columns = [text_columns] if isinstance(text_columns, str) else text_columns
    reader = TextColumns(columns, format) if columns else format
    return sound(scan_corpus(path, reader, encoding, Labels.OPTIONAL), skip_bad)


def score(gold: Iterable[Document], predicted: Iterable[Document], match: str = "exact") -> "CorpusScores":
    """Score predictions against the gold, as `allennlp score` does. `match` is "exact" or "partial"."""
    from event_toolkit.scoring import corpus_scores

    if isinstance(gold, str | Path) or isinstance(predicted, str | Path):
        raise TypeError("score takes documents. For a file, pass event_toolkit.read(path).")
    return corpus_scores.score(gold, predicted, match)


def train(
    config: str | Path,
    folder: str | Path,
    overrides: Mapping[str, Any] | None = None,
    *,
    recover: bool = False,
    force: bool = False,
) -> "Detector":
    """Train a jsonnet config into a new folder, as `allennlp train` does, and give its best model.

    overrides: values by their dotted keys, such as {"train_data_path": "mine.jsonl", "trainer.num_epochs": 3}.
    recover: resume a killed run. force: clear the folder first, if it is an earlier run's.
    """
    share_the_cores()
    from event_toolkit.experiments.training_run import read_config, run_training

    with _restoring_logging():
        run_training(read_config(config, overrides or {}), folder, recover, force, inputs=[str(config)])
    return load(Path(folder, "model.tar.gz"))


@contextmanager
def _restoring_logging() -> Iterator[None]:
    """AllenNLP's training replaces the root logger's handlers and the exception hook."""
    root = logging.getLogger()
    handlers, level, hook = root.handlers[:], root.level, sys.excepthook
    try:
        yield
    finally:
        for handler in set(root.handlers) - set(handlers):
            handler.close()
        root.handlers[:], sys.excepthook = handlers, hook
        root.setLevel(level)
