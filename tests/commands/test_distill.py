import json
import shutil
from concurrent.futures import Future

import numpy as np
import pytest
import torch
from distributed import LocalCluster
from gensim.models import KeyedVectors

import event_toolkit
from event_toolkit.distillation import answers
from event_toolkit.distillation.teachers import EventTeacher
from event_toolkit.inference.exporting import export
from event_toolkit.text.decoding.event_decoder import FLOOR

STUDENT = """
local lib = import '%s/training_config/lib/experiment.libsonnet';
lib.experiment {
  unit: 'characters', embedders: { tokens: lib.random_vectors(24) }, encoders: [lib.bilstm(32)], head: lib.spans(32),
  arguments: lib.arguments([lib.bilstm(16)]), dropout: 0, batch_size: 8, learning_rate: 0.02,
}
"""


@pytest.fixture
def teacher(root):
    return root / "fixtures/stored/export-1"


@pytest.fixture
def raw(small_corpus, tmp_path):
    texts = [document.text.replace("\n", "") for document in event_toolkit.read(small_corpus)]
    (tmp_path / "raw.txt").write_text("\n".join(texts), encoding="utf-8")
    return tmp_path / "raw.txt"


def test_a_student_learns_from_the_teacher_alone_and_a_rerun_reuses_all(allennlp, root, teacher, raw, tmp_path):
    (tmp_path / "student.jsonnet").write_text(STUDENT % root)
    command = ["distill", teacher, raw, "-s", tmp_path / "run", "--config", tmp_path / "student.jsonnet", "--epochs", 2]
    assert "1 new shards" in allennlp(*command).stdout
    texts = raw.read_text(encoding="utf-8").splitlines()
    taught, learnt = (list(event_toolkit.load(each).pipe(texts)) for each in (teacher, tmp_path / "run/model.tar.gz"))
    scores = event_toolkit.score(taught, learnt)
    assert scores.classification.f1 > 0.8
    assert scores.row("argument_classification").f1 > 0.4

    again = allennlp(*command).stdout
    assert "0 new shards, and 1 from before" in again
    assert "epoch" not in again

    # A stop before the last metrics, and then the same folder under another name.
    (tmp_path / "run/student/metrics.json").unlink()
    command[4] = "run"
    assert "epoch  1" not in allennlp(*command, cwd=tmp_path).stdout


def test_a_student_trains_in_two_processes(allennlp, root, teacher, raw, tmp_path):
    (config := tmp_path / "student.jsonnet").write_text(STUDENT % root)
    two = json.dumps({"distributed": {"cuda_devices": [-1, -1]}, "data_loader.batch_sampler.min_batches": 1})
    allennlp("distill", teacher, raw, "-s", tmp_path / "run", "--config", config, "--epochs", 1, "-o", two)
    assert (tmp_path / "run/student/out_worker1.log").exists()
    assert "Justice" in event_toolkit.load(tmp_path / "run/model.tar.gz").decoder.types


def test_a_missing_source_is_found_before_the_teacher_runs(allennlp, teacher, raw, tmp_path):
    sources = json.dumps({"data_loader.sources": [{"path": "gone.jsonl"}]})
    assert "gone.jsonl" in allennlp("distill", teacher, raw, "-s", tmp_path / "run", "-o", sources, check=False).stderr
    assert not (tmp_path / "run").exists()


def test_gold_is_mixed_in_with_the_default_student(allennlp, teacher, raw, tmp_path):
    gold = tmp_path / "gold.jsonl"
    gold.write_text(json.dumps({"text": "他跳舞。", "events": [{"type": "Dance", "trigger": {"start": 1, "end": 3}}]}))
    brief = json.dumps({"data_loader.batch_sampler.min_batches": 1})
    with LocalCluster(
        n_workers=1, processes=False, host="127.0.0.1", protocol="tcp", dashboard_address="127.0.0.1:0"
    ) as dask:
        options = ["--train", gold, "--dev", gold, "--epochs", 1, "-o", brief, "--scheduler", dask.scheduler_address]
        screen = allennlp("distill", teacher, raw, "-s", tmp_path / "run", *options).stdout
    assert ["Documents", "110", "1"] in [line.split() for line in screen.splitlines()]
    assert {"Dance", "Justice"} < set(event_toolkit.load(tmp_path / "run/model.tar.gz").decoder.types)


class Inline:
    """An executor that counts its jobs."""

    def __init__(self):
        self.jobs = 0

    def submit(self, function, *args):
        self.jobs += 1
        future = Future()
        future.set_result(function(*args))
        return future


def test_answers_are_soft_hold_no_gold_and_are_reused_by_content(teacher, small_corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "SHARD_CHARACTERS", 500)
    documents, pool = list(event_toolkit.read(small_corpus)), Inline()
    paths = answers.answer_all(EventTeacher(str(teacher)), documents, tmp_path, pool, 2)
    answered = [document for path in paths for document in event_toolkit.read(path)]
    assert [each.text for each in answered] == [each.text for each in documents]
    assert pool.jobs == len(paths) > 3
    assert all(
        "." not in event.type for document in answered for event in document.events
    )  # the gold's types have dots

    paths[1].unlink()
    documents[-1].text += "新"
    moved = shutil.copytree(teacher, tmp_path / "moved")
    answers.answer_all(EventTeacher(str(moved)), documents, tmp_path, pool, 2)
    assert pool.jobs == len(paths) + 2

    archive = EventTeacher(str(teacher.with_name("archive-1.tar.gz")))
    (path,) = answers.answer_all(archive, documents[:10], tmp_path, pool, 1)
    events = [event for document in event_toolkit.read(path) for event in document.events]
    for scores in ([each.score for each in events], [each.score for event in events for each in event.arguments]):
        assert FLOOR <= min(scores) < 0.3


def test_another_folder_is_left_alone(allennlp, teacher, raw, tmp_path):
    result = allennlp("distill", teacher, raw, "-s", tmp_path, check=False)
    assert "not a folder of `distill`" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["raw.txt"]


def test_a_base_encoder_is_made_and_started_from(allennlp, root, encoder, raw, train_briefly, tmp_path):
    random, text = np.random.default_rng(0), raw.read_text(encoding="utf-8")
    for name, words in (
        ("characters.bin", sorted(set(text) - set(" \n"))),
        ("words.bin", ["警方", "黄鼠狼", "逮捕", "拘捕"]),
    ):
        vectors = KeyedVectors(128)
        vectors.add_vectors(words, random.normal(size=(len(words), 128)))
        vectors.vectors[-1] = vectors.vectors[-2]
        vectors.save_word2vec_format(str(tmp_path / name), binary=True)
    small = {"model.base.size": 32, "model.base.layers": 1, "trainer.optimizer.lr": 0.02}
    options = ["--config", root / "recipes/zh_base/zh_base.jsonnet", "--layers", 2, "--epochs", 10]
    allennlp("distill", encoder, raw, "-s", "base", *options, "-o", json.dumps(small), cwd=tmp_path)
    first, last = (json.loads((tmp_path / f"base/student/metrics_epoch_{n}.json").read_bytes()) for n in (0, 9))
    assert last["validation_loss"] < 0.8 * first["validation_loss"]

    base = tmp_path / "base/model.tar.gz"
    config = f"tiny {{ unit: 'characters', base: lib.base('{base}') {{ size: 32, layers: 1 }}, head: lib.spans(16) }}"
    still, _ = train_briefly(config, **{"trainer.optimizer.lr": 0})
    pretrained = torch.load(tmp_path / "base/student/best.th")
    assert torch.equal(
        still.model.base.layers[0].leftward.weight_hh_l0, pretrained["base.layers.0.leftward.weight_hh_l0"]
    )
    words, _ = train_briefly(f"tiny {{ embedders+: {{ base_word: lib.base_words(8, '{base}') }} }}")
    assert "黄鼠狼" in words.featuriser.vocabularies["base_word"]
    suggested = allennlp("suggest", "-", "--words", "Arrest=逮捕", "--base", base, input="警方拘捕了他。").stdout
    assert [event["trigger"]["text"] for event in json.loads(suggested)["events"]] == ["拘捕"]
    trained, gold = train_briefly(config, 100)
    shutil.rmtree(tmp_path / "base")
    assert event_toolkit.score(gold, trained.pipe(gold)).classification.f1 > 0.8
    assert export(tmp_path / "config2", tmp_path / "export").changed_documents == 0
