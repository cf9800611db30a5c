import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import event_toolkit
from event_toolkit.formats import read_corpus
from event_toolkit.text.examples import examples_of
from event_toolkit.text.segments import TextPipeline

ROOT = Path(__file__).parent.parent
SCRIPT = Path(sys.executable).with_name("allennlp")

# Test workers share the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def run_allennlp(*args, input=None, check=True, env=None, cwd=ROOT):
    result = subprocess.run(
        [SCRIPT, *map(str, args)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, **(env or {})},
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert not check or result.returncode == 0, result.stderr
    return result


@pytest.fixture(scope="session")
def allennlp():
    """Runs the real script."""
    return run_allennlp


@pytest.fixture(scope="session")
def script():
    return SCRIPT


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` calls `make(path)` in the first test worker that asks, and gives the path to all."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def get(name, make):
        path, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                make(path)
                done.touch()
        return path

    return get


@pytest.fixture(scope="session")
def sample_archive(made_once):
    """The model of `make demo`, with test scores too."""
    overrides = json.dumps({"test_data_path": "fixtures/sample#test"})

    def train(folder):
        result = run_allennlp("train", "training_config/att_bilstm.jsonnet", "-s", folder, "-f", "-o", overrides)
        (folder / "screen.txt").write_text(result.stdout + result.stderr, encoding="utf-8")

    return made_once("sample", train) / "model.tar.gz"


@pytest.fixture(scope="session")
def detector(sample_archive):
    return event_toolkit.load(sample_archive)


@pytest.fixture(scope="session")
def sample_export(made_once, sample_archive):
    return made_once("export", lambda folder: run_allennlp("export", sample_archive, folder))


@pytest.fixture(scope="session")
def news():
    return event_toolkit.load("zh-news")


@pytest.fixture
def written_dev(root, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(root / "recipes/zh_news")
    from markup import written_documents

    records = (each for path in sorted(root.glob("recipes/zh_news/written/dev-*")) for each in written_documents(path))
    (tmp_path / "dev.jsonl").write_text("\n".join(map(json.dumps, records)))
    return list(event_toolkit.read(tmp_path / "dev.jsonl"))


@pytest.fixture(scope="session")
def small_corpus(made_once):
    """A hundred sentences of the sample, a document each."""

    def records():
        for document in read_corpus(str(ROOT / "fixtures/sample")):
            for example in examples_of(document, TextPipeline()):
                start, end = example.segment.span
                events = [
                    {
                        "type": trigger.type,
                        "trigger": {"start": trigger.start - start, "end": trigger.end - start},
                        "arguments": [
                            {"role": each.role, "start": each.start - start, "end": each.end - start}
                            for event in own_events
                            for each in event.arguments
                            if start <= each.start and each.end <= end
                        ],
                    }
                    for trigger, own_events in example.events.items()
                ]
                yield {"text": document.text[start:end], "events": events}

    def write(path):
        lines = (json.dumps({"id": id, **record}) + "\n" for id, record in zip(range(100), records(), strict=False))
        path.write_text("".join(lines))

    return made_once("small.jsonl", write)


@pytest.fixture(scope="session")
def brief(small_corpus):
    """`brief(batches, **more)` gives the overrides for one short epoch, with the small corpus as train and dev."""

    def overrides(batches=1, **more):
        data = dict.fromkeys(["train_data_path", "validation_data_path"], str(small_corpus))
        return json.dumps(data | {"trainer.num_epochs": 1, "data_loader.batch_sampler.min_batches": batches} | more)

    return overrides


@pytest.fixture(scope="session")
def few_sentences(made_once, small_corpus):
    """Twelve sentences, which a small model learns in a hundred steps."""
    lines = small_corpus.read_text().splitlines(keepends=True)
    return made_once("few.jsonl", lambda path: path.write_text("".join(lines[:12])))


@pytest.fixture
def train_briefly(few_sentences, tmp_path):
    """`train_briefly(jsonnet, steps, data, **overrides)` trains in this process, and gives the detector and its gold.

    The jsonnet has `lib`, and `tiny`, a small experiment. The runs' folders are config0, config1 and so on.
    """
    runs = itertools.count()

    def train(jsonnet="tiny", steps=1, data=few_sentences, **overrides):
        config = tmp_path / f"config{next(runs)}.jsonnet"
        config.write_text(
            f"local lib = import '{ROOT}/training_config/lib/experiment.libsonnet';"
            "local tiny = lib.experiment { embedders: { tokens: lib.random_vectors(24) }, encoders: [lib.bilstm(24)],"
            "dropout: 0, batch_size: 8, learning_rate: 0.02 };" + jsonnet
        )
        settings = {"train_data_path": data, "validation_data_path": data, "trainer.num_epochs": 1}
        settings["data_loader.batch_sampler.min_batches"] = steps
        detector = event_toolkit.train(config, config.with_suffix(""), settings | overrides)
        return detector, list(event_toolkit.read(data))

    return train


@pytest.fixture
def encoder(tmp_path, small_corpus):
    """A tiny BERT that reads 18 pieces at a time."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    characters = sorted({char for document in read_corpus(str(small_corpus)) for char in document.text.lower()})
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "bank", "of", "chi", "##na", *characters])
    BertTokenizer({piece: id for id, piece in enumerate(pieces)}).save_pretrained(tmp_path / "bert")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 3}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=20, **sizes)).save_pretrained(
        tmp_path / "bert"
    )
    return tmp_path / "bert"
