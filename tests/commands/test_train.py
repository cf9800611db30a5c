import json
import signal
import subprocess
import tarfile
import time

import pytest
import torch
from seqeval.metrics import f1_score

import event_toolkit
from event_toolkit.formats import read_corpus
from event_toolkit.scoring.counts import Scores
from event_toolkit.text.examples import Fit, count_fits, examples_of
from event_toolkit.text.segments import TextPipeline
from event_toolkit.text.tags import tags_of

PAPER = "training_config/att_bilstm.jsonnet"


def metrics(run):
    return json.loads((run / "metrics.json").read_bytes())


def same_weights(*runs):
    one, other = (torch.load(run / "best.th") for run in runs)
    return all(torch.equal(tensor, other[name]) for name, tensor in one.items() if torch.is_tensor(tensor))


def test_the_screen_has_the_scores_and_the_folder_the_log(sample_archive):
    screen = (sample_archive.parent / "screen.txt").read_text(encoding="utf-8")
    assert screen.count("dev F1") == 7
    assert "Scores on test" in screen
    assert "start or end inside a word" in screen
    assert "INFO" not in screen
    assert "INFO" in (sample_archive.parent / "out.log").read_text(encoding="utf-8")


def test_evaluate_and_score_agree_with_training(allennlp, sample_archive, tmp_path):
    options = [
        "--output-file",
        tmp_path / "metrics.json",
        "--batch-size",
        7,
        "--predictions-output-file",
        tmp_path / "p",
    ]
    screen = allennlp("evaluate", sample_archive, "fixtures/sample#test", *options).stdout
    predicted = allennlp("predict", sample_archive, "fixtures/sample#test").stdout
    scores = json.loads(allennlp("score", "fixtures/sample#test", "-", "--json", input=predicted).stdout)["scores"]
    f1 = metrics(sample_archive.parent)["test_classification_f1"]
    assert 0.4 < f1 == metrics(tmp_path)["classification_f1"] == scores["classification"]["f1"]
    assert f"{100 * f1:.1f}" in screen
    assert allennlp("predict", sample_archive, "fixtures/sample#test", "--use-dataset-reader").stdout == predicted
    gold = read_corpus("fixtures/sample#test")
    assert event_toolkit.score(gold, event_toolkit.read(tmp_path / "p")).classification.f1 == f1


def test_a_misspelt_setting_is_refused(allennlp, brief, tmp_path):
    result = allennlp("train", PAPER, "-s", tmp_path, "-o", brief(**{"trainer.num_epoch": 2}), check=False)
    assert "no setting num_epoch" in result.stderr


def test_scores_agree_with_seqeval_where_tags_can_hold_the_gold(detector, small_corpus):
    def examples(documents):
        return [example for document in documents for example in examples_of(document, TextPipeline())]

    gold = [each for each in read_corpus(str(small_corpus)) if set(count_fits(each, examples([each]))) <= {Fit.EXACT}]
    predicted = list(detector.pipe(gold))
    ours = Scores.total(Scores.of(one.events, other.events) for one, other in zip(gold, predicted, strict=True))
    theirs = f1_score(*([tags_of(example) for example in examples(side)] for side in (gold, predicted)))
    assert 0 < ours.classification.f1 == pytest.approx(theirs)


def test_the_papers_protocol_with_coarse_types(allennlp, tmp_path):
    brief = {"trainer.num_epochs": 1, "data_loader.batch_sampler.min_batches": 1, "dataset_reader.coarse_types": True}
    environment = {"ACE_DIR": "fixtures/sample"}
    allennlp("train", "training_config/ace2005.jsonnet", "-s", tmp_path, "-o", json.dumps(brief), env=environment)
    parts = [(tmp_path / f"split/{part}.txt").read_text().split() for part in ("train", "dev", "test")]
    assert [len(ids) for ids in parts] == [72, 9, 9]
    assert len({id for ids in parts for id in ids}) == 90
    assert metrics(tmp_path)["test_type/Justice_gold"] > 0


def test_a_killed_run_recovers_to_the_model_of_an_unbroken_one(allennlp, script, root, brief, tmp_path):
    command = ["train", PAPER, "-o", brief(20, **{"trainer.num_epochs": 4}), "-s"]
    allennlp(*command, tmp_path / "whole")
    with subprocess.Popen([script, *command, tmp_path / "killed"], cwd=root, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "killed/metrics_epoch_1.json").exists():
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert not (tmp_path / "killed/model.tar.gz").exists()
    allennlp(*command, tmp_path / "killed", "--recover")
    assert same_weights(tmp_path / "whole", tmp_path / "killed")


def test_two_processes_count_what_one_does(allennlp, brief, tmp_path):
    overrides = brief(60, validation_data_path="fixtures/sample#dev", test_data_path="fixtures/sample#dev")
    overrides = json.dumps(json.loads(overrides) | {"distributed": {"cuda_devices": [-1, -1]}})
    result = allennlp("train", "training_config/extractor.jsonnet", "-s", tmp_path / "run", "-o", overrides)
    assert result.stdout.count("Scores on test") == 1
    allennlp(
        "evaluate", tmp_path / "run/model.tar.gz", "fixtures/sample#dev", "--output-file", tmp_path / "metrics.json"
    )
    one, two = metrics(tmp_path), metrics(tmp_path / "run")
    counts = [name for name in one if name.endswith(("_correct", "_predicted", "_gold"))]
    assert one["identification_predicted"] > 0
    for prefix in ("best_validation_", "test_"):
        assert {name: two[prefix + name] for name in counts} == {name: one[name] for name in counts}


def test_event_free_text_joins_the_training_data_alone(allennlp, brief, tmp_path):
    (tmp_path / "quiet.txt").write_text("黄鼠狼很臭。\n天气很好。\n", encoding="utf-8")
    overrides = brief(**{"data_loader.event_free_text": str(tmp_path / "quiet.txt")})
    result = allennlp("train", PAPER, "-s", tmp_path / "run", "-o", overrides)
    assert ["Documents", "102", "100"] in [line.split() for line in result.stdout.splitlines()]


def test_a_type_only_in_dev_is_missed(allennlp, brief, small_corpus, tmp_path):
    new = {"text": "他跳舞。", "events": [{"type": "Dance", "trigger": {"start": 1, "end": 3}}]}
    (tmp_path / "dev.jsonl").write_text(small_corpus.read_text() + json.dumps(new))
    allennlp("train", PAPER, "-s", tmp_path / "run", "-o", brief(validation_data_path=str(tmp_path / "dev.jsonl")))
    scores = metrics(tmp_path / "run")
    assert (scores["best_validation_type/Dance_gold"], scores["best_validation_type/Dance_correct"]) == (1, 0)


@pytest.mark.parametrize("content", [b"", b'{"text": "a", "events": []}\n{"text', "他辞职了".encode("gbk")])
def test_bad_dev_data_stops_the_run_before_training(allennlp, brief, tmp_path, content):
    (tmp_path / "dev.jsonl").write_bytes(content)
    overrides = brief(validation_data_path=str(tmp_path / "dev.jsonl"))
    result = allennlp("train", PAPER, "-s", tmp_path / "run", "-o", overrides, check=False)
    assert result.returncode == 1
    assert "dev.jsonl" in result.stderr.rpartition("error: ")[2]
    assert "epoch" not in result.stdout


def test_evaluate_refuses_an_export_and_a_table(allennlp, root, tmp_path):
    stored = root / "fixtures/stored"
    assert "is an export" in allennlp("evaluate", stored / "export-1", "fixtures/sample#dev", check=False).stderr
    options = ["--device", "cpu", "--predictions-output-file", tmp_path / "found.csv"]
    result = allennlp("evaluate", stored / "archive-1.tar.gz", "fixtures/sample#dev", *options, check=False)
    assert "writes plain JSON Lines" in result.stderr


def test_build_vocab_takes_overrides(allennlp, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "黄鼠狼", "events": []}))
    data = json.dumps(dict.fromkeys(["train_data_path", "validation_data_path"], str(tmp_path / "a.jsonl")))
    allennlp("build-vocab", PAPER, tmp_path / "vocabulary.tar.gz", "-o", data)
    with tarfile.open(tmp_path / "vocabulary.tar.gz") as archive:
        assert archive.extractfile("tokens.txt").read().decode().split() == ["@@UNKNOWN@@", "黄鼠狼"]
