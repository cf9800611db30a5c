"""From configs to runs that share their data and their vectors."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from event_toolkit.documents import Document, Record
from event_toolkit.errors import InputError
from event_toolkit.experiments.runs import Run
from event_toolkit.experiments.skip_gram import train_vectors
from event_toolkit.formats import read_corpus
from event_toolkit.formats.digests import digest_of
from event_toolkit.text.segments import TextPipeline

DATA_KEYS = ("train_data_path", "validation_data_path", "test_data_path")


@dataclass(frozen=True)
class System:
    name: str
    config: Record
    seeds: int


def shared_data(config: Record, named: Sequence[str | None]) -> dict[str, str]:
    """The named train, dev and test corpora, or else those of the config. A seeded split brings its own test part."""
    train, dev, test = (path or config.get(key) for key, path in zip(DATA_KEYS, named, strict=True))
    if test is None and train and train.endswith("#train"):
        test = train.removesuffix("train") + "test"
    if not (train and dev and test):
        raise InputError("A comparison needs train, dev and test data. Name --corpus, or --train, --dev and --test.")
    return dict(zip(DATA_KEYS, (train, dev, test), strict=True))


def read_as(config: Record, corpus: str, labelled: bool = True) -> Iterator[Document]:
    reader = config["dataset_reader"]
    return read_corpus(corpus, reader.get("format"), reader.get("encoding", "utf-8"), labelled)


def with_vectors(config: Record, raw_text: Sequence[str], folder: Path) -> Record:
    """Fill each `pretrained_file: null` with skip-gram vectors, trained once for each unit, segmenter and size."""
    config = deepcopy(config)
    reader = config["dataset_reader"]
    for feature, embedder in config["model"].get("embedder", {}).get("token_embedders", {}).items():
        if embedder.get("pretrained_file", "") is not None:
            continue
        unit, size = reader.get("unit", "words") if feature == "tokens" else "words", embedder["embedding_dim"]
        pipeline = TextPipeline(unit, reader.get("segmenter", "rjieba"), reader.get("user_dictionary", ""))
        reading = None if raw_text else [reader.get("format"), reader.get("encoding")]
        key = digest_of(*raw_text or [config["train_data_path"]], settings=[repr(pipeline), reading])
        path = folder / f"{unit}-{size}-{key[:16]}.bin"
        if not path.exists():
            print(f"Training {path}", flush=True)
            texts = [read_corpus(name, labelled=False) for name in raw_text]
            train_vectors(chain(*texts or [read_as(config, config["train_data_path"])]), path, pipeline, size)
        embedder["pretrained_file"] = str(path)
    return config


def seeded(config: Record, seed: int) -> Record:
    return config | dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), seed)


def runs_of(system: System, folder: Path) -> Iterator[Run]:
    name = re.sub(
        r'[/\\:*?"<>|%]', lambda unsafe: quote(unsafe[0], safe=""), system.name
    )  # a varied value may be a path
    for seed in range(1, system.seeds + 1):
        yield Run(system.name, seed, folder / name / f"seed-{seed}", seeded(system.config, seed))
