"""Every shipped config trains, is saved, evaluates, predicts and exports."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from allennlp.commands.train import train_model_from_file
from allennlp.common import Params
from allennlp.common.plugins import import_plugins

import event_toolkit
from event_toolkit import Document, InputError
from event_toolkit.formats import read_corpus
from event_toolkit.inference.exporting import export
from event_toolkit.scoring.counts import Scores

FOLDER = Path(__file__).parents[2] / "training_config"
NAMES = sorted(path.relative_to(FOLDER).with_suffix("").as_posix() for path in FOLDER.rglob("*.jsonnet"))
STEPS = {"ablations/one_bilstm": 400, "ablations/transformer_encoder": 400}
UNEXPORTABLE = dict.fromkeys(["baselines/hnn", "baselines/dmcnn", "baselines/npn"], "CandidateCnn")
UNEXPORTABLE["ablations/transformer_encoder"] = "PytorchTransformer"
UNEXPORTABLE["att_bilstm_character_cnn"] = "token_indexers"


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("ace2005", "transformer")])
def test_config(name, brief, small_corpus, tmp_path):
    import_plugins()
    corpus = tmp_path / "few.jsonl"
    corpus.write_text("\n".join(small_corpus.read_text().splitlines()[:12]))
    data = dict.fromkeys(["train_data_path", "validation_data_path"], str(corpus))
    settings = data | {"data_loader.batch_sampler.batch_size": 8}
    if name != "ablations/transformer_encoder":  # it diverges at this rate, and keeps its own
        settings["trainer.optimizer.lr"] = 0.007
    overrides = brief(STEPS.get(name, 100), **settings)
    train_model_from_file(FOLDER / f"{name}.jsonnet", tmp_path / "run", overrides)
    detector = event_toolkit.load(tmp_path / "run/model.tar.gz")

    gold = list(read_corpus(str(corpus)))
    predicted = list(detector.pipe(gold))
    scores = Scores.of_documents(gold, predicted)
    assert scores.classification.f1 > 0.3
    assert not [fault for document in predicted for fault in document.faults()]
    metrics = json.loads((tmp_path / "run/metrics.json").read_bytes())
    assert scores.classification.f1 == pytest.approx(metrics["best_validation_classification_f1"])
    if name == "extractor":
        assert scores.row("tied_argument_classification").f1 > 0.2

    short, long = detector.pipeline.segments(Document("警方逮捕了他。两国外长今天上午在北京就边界问题举行了会谈。"))
    alone, together = (
        detector.network("triggers", detector.featuriser(batch))["triggers"] for batch in ([short], [long, short])
    )
    np.testing.assert_allclose(alone[0], together[1, : len(short.tokens)], atol=1e-5)

    if name in UNEXPORTABLE:
        with pytest.raises(InputError, match=f"because of its {UNEXPORTABLE[name]}"):
            export(tmp_path / "run/model.tar.gz", tmp_path / "export")
        assert not (tmp_path / "export").exists()
    else:
        export(tmp_path / "run/model.tar.gz", tmp_path / "export")
        exported = event_toolkit.load(tmp_path / "export").pipe(gold)
        assert [[(e.key, e.arguments) for e in each.events] for each in exported] == [
            [(e.key, e.arguments) for e in each.events] for each in predicted
        ]


@pytest.mark.parametrize("name", [name for name in NAMES if name != "ace2005"])
@pytest.mark.parametrize("folder", [FOLDER.parent, FOLDER, FOLDER / "baselines", FOLDER.parent.parent])
def test_default_data_is_found_from_any_folder(name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    for path in (FOLDER / f"{name}.jsonnet", os.path.relpath(FOLDER / f"{name}.jsonnet")):
        corpus, part = Params.from_file(path)["train_data_path"].split("#")
        assert (Path(corpus).resolve(), part) == (FOLDER.parent.resolve() / "fixtures/sample", "train")


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("ace2005", "transformer")])
def test_config_trains_on_its_own_default_data(name, tmp_path, monkeypatch):
    monkeypatch.chdir(FOLDER)
    event_toolkit.train(f"{name}.jsonnet", tmp_path, {"trainer.num_epochs": 1, "data_loader.batches_per_epoch": 2})
    assert json.loads((tmp_path / "metrics.json").read_bytes())["best_validation_classification_gold"] > 50


@pytest.mark.parametrize("name", ["att_bilstm", "extractor", "baselines/char_memm"])
def test_a_project_of_the_first_release_still_trains(root, name, brief, few_sentences, tmp_path):
    data = dict.fromkeys(["train_data_path", "validation_data_path"], str(few_sentences))
    overrides = json.loads(brief(100, **data, **{"data_loader.batch_sampler.batch_size": 8}))
    detector = event_toolkit.train(
        root / f"fixtures/stored/project-1/training_config/{name}.jsonnet", tmp_path, overrides
    )
    gold = list(event_toolkit.read(few_sentences))
    assert event_toolkit.score(gold, detector.pipe(gold)).classification.f1 > 0.3
