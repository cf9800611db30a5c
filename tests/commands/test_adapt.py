import json

import pytest

import event_toolkit
from event_toolkit.experiments.adaptation import adapted_config
from event_toolkit.experiments.training_run import run_training


@pytest.fixture
def dances(tmp_path):
    dancers = ["他", "她", "警方", "演员", "孩子"]
    records = [
        {
            "text": f"{dancer}蹦迪了。",
            "events": [{"type": "Dance", "trigger": {"start": len(dancer), "end": len(dancer) + 2}}],
        }
        for dancer in dancers
    ]
    (tmp_path / "dances.jsonl").write_text("\n".join(map(json.dumps, records)))
    return tmp_path / "dances.jsonl"


def test_a_new_type_and_a_new_word_are_learnt(allennlp, sample_archive, dances, tmp_path):
    allennlp("adapt", sample_archive, "-s", tmp_path / "run", "--train", dances, "-o", '{"trainer.num_epochs": 1}')
    detector = event_toolkit.load(tmp_path / "run/model.tar.gz")
    assert [(event.trigger.text, event.type) for event in detector("老师蹦迪了。").events] == [("蹦迪", "Dance")]


@pytest.mark.parametrize("name", ["sample", "extractor"])
def test_training_starts_from_what_the_old_model_knew(allennlp, root, sample_archive, dances, tmp_path, name):
    old = sample_archive if name == "sample" else root / "fixtures/stored/archive-1.tar.gz"
    still = {"trainer.num_epochs": 1, "trainer.optimizer.lr": 0, "data_loader.batch_sampler.min_batches": 1}
    allennlp("adapt", old, "-s", tmp_path / "run", "--train", dances, "-o", json.dumps(still))
    before, after = (event_toolkit.load(model) for model in (old, tmp_path / "run/model.tar.gz"))
    assert after.decoder.types == [*before.decoder.types, "Dance"]
    text = json.loads((root / "fixtures/stored/events-1.jsonl").read_bytes().splitlines()[0])["text"]
    known = {(event.key, event.arguments) for event in before(text).events}
    assert known
    assert known <= {(event.key, event.arguments) for event in after(text).events}


@pytest.mark.parametrize(
    "change", [{"model.encoders.0.hidden_size": 120}, {"model.head.hidden_size": 150}, {"model.head.hidden_size": 50}]
)
def test_another_size_is_refused(sample_archive, dances, tmp_path, change):
    config = adapted_config(sample_archive, str(dances), None, None, json.dumps(change))
    with pytest.raises(event_toolkit.InputError, match="keeps its parts and their sizes"):
        run_training(config, tmp_path / "run")


def test_old_types_are_kept_and_do_not_count_against_the_new_corpus(allennlp, root, sample_archive, dances, tmp_path):
    mixed = {"text": "警方逮捕了他，他还在蹦迪。", "events": [{"type": "Dance", "trigger": "蹦迪"}]}
    (dev := tmp_path / "dev.jsonl").write_text(json.dumps(mixed))
    options = ["--train", dances, "--dev", dev, "--keep-types", "-o", '{"trainer.num_epochs": 1}']
    allennlp("adapt", sample_archive, "-s", tmp_path / "run", *options)
    before, after = (event_toolkit.load(model) for model in (sample_archive, tmp_path / "run/model.tar.gz"))
    gold = list(event_toolkit.read(f"{root}/fixtures/sample#test"))
    old, new = (event_toolkit.score(gold, each.pipe(gold)).classification.f1 for each in (before, after))
    assert new > old - 0.02
    assert [event.type for event in after(mixed["text"]).events] == ["Justice.Arrest-Jail", "Dance"]
    assert json.loads((tmp_path / "run/metrics.json").read_bytes())["best_validation_classification_f1"] == 1
    again = adapted_config(tmp_path / "run/model.tar.gz", str(dances), None, None)
    assert again["data_loader"]["background"]["type"] == "rehearsal"
    assert again["trainer"]["no_grad"] == [r"^base\."]
    free = adapted_config(tmp_path / "run/model.tar.gz", str(dances), None, None, keep_types=False)
    assert free["trainer"]["no_grad"] == []


@pytest.mark.parametrize(
    "change", [{"data_loader.max_instances_in_memory": 9}, {"distributed": {"cuda_devices": [-1]}}]
)
def test_types_cannot_be_kept_without_the_whole_corpus(sample_archive, dances, change):
    with pytest.raises(event_toolkit.InputError, match="--no-keep-types"):
        adapted_config(sample_archive, str(dances), None, None, json.dumps(change), keep_types=True)
