"""What AllenNLP's users do with any model."""

import json

import pytest
import torch
from allennlp.commands.find_learning_rate import find_learning_rate_model
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.plugins import import_plugins
from allennlp.data.fields import SequenceLabelField, TextField
from allennlp.predictors import Predictor

import event_toolkit
from event_toolkit.data.event_reader import EventReader


def f1(detector, gold):
    return event_toolkit.score(gold, detector.pipe(gold)).classification.f1


def test_an_instance_has_stock_fields(few_sentences):
    instance = next(iter(EventReader().read(few_sentences)))
    assert set(instance) == {"tokens", "tags", "metadata"}
    assert isinstance(instance["tokens"], TextField) and isinstance(instance["tags"], SequenceLabelField)
    text = instance["metadata"]["example"].document.text
    assert [token.text for token in instance["tokens"]] == instance["metadata"]["words"]
    assert text[instance["tokens"][0].idx : instance["tokens"][0].idx_end] == instance["tokens"][0].text


@pytest.mark.parametrize("reader", [{}, {"token_indexers": {"tokens": {"type": "single_id"}}}])
def test_the_reader_and_our_encoders_serve_simple_tagger(few_sentences, small_corpus, tmp_path, reader):
    import_plugins()
    encoders = [
        {"type": "bilstm", "input_dim": 16, "hidden_size": 16},
        {"type": "self_attention", "input_dim": 32, "residual": True},
    ]
    config = {
        "dataset_reader": {"type": "events", **reader},
        "train_data_path": str(few_sentences),
        "validation_data_path": str(few_sentences),
        "test_data_path": str(small_corpus),  # with tags that training never saw
        "evaluate_on_test": True,
        "datasets_for_vocab_creation": ["train"],
        "model": {
            "type": "simple_tagger",
            "text_field_embedder": {"token_embedders": {"tokens": {"type": "embedding", "embedding_dim": 16}}},
            "encoder": {"type": "compose", "encoders": encoders},
            "calculate_span_f1": True,
            "label_encoding": "BIO",
        },
        "data_loader": {"batch_size": 2},
        "trainer": {"num_epochs": 30, "optimizer": {"type": "adam", "lr": 0.03}, "checkpointer": None},
    }
    train_model(Params(config), tmp_path)
    assert json.loads((tmp_path / "metrics.json").read_bytes())["best_validation_f1-measure-overall"] > 0.8


@pytest.mark.parametrize(
    "settings",
    [
        {"data_loader.num_workers": 2},
        {"data_loader.max_instances_in_memory": 8},
        {"data_loader.max_instances_in_memory": 8, "data_loader.num_workers": 1},
    ],
)
def test_loader_settings(train_briefly, capsys, settings):
    assert f1(*train_briefly(steps=100, **settings)) > 0.6
    assert ["Sentences", "12", "12"] in [line.split() for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("optimizer", ["nadam", "dense_sparse_adam"])
def test_sparse_embeddings_with_grad_norm(train_briefly, optimizer):
    config = "tiny { embedders: { tokens: { type: 'embedding', embedding_dim: 24, sparse: true } } }"
    assert f1(*train_briefly(config, 100, **{"trainer.optimizer.type": optimizer})) > 0.6


def test_find_lr(root, brief, tmp_path):
    import_plugins()
    find_learning_rate_model(
        Params.from_file(root / "training_config/extractor.jsonnet", brief()), str(tmp_path), num_batches=11
    )
    assert (tmp_path / "lr-losses.png").stat().st_size


def test_from_archive_goes_on_from_the_trained_weights(train_briefly, few_sentences, tmp_path):
    before, gold = train_briefly(steps=100)
    more = tmp_path / "more.jsonl"
    more.write_text(few_sentences.read_text() + json.dumps({"text": "黄鼠狼很臭。", "events": []}))
    config = f"tiny {{ model: {{ type: 'from_archive', archive_file: '{tmp_path}/config0/model.tar.gz' }} }}"
    after, _ = train_briefly(config, data=more, **{"trainer.optimizer.lr": 0})
    assert list(after.pipe(gold)) == list(before.pipe(gold))
    assert "黄鼠狼" in after.model.vocab.get_token_to_index_vocabulary("tokens")
    assert torch.equal(after.model.head.classifier.output.bias, before.model.head.classifier.output.bias)


def test_predictor(sample_archive, detector):
    predictor = Predictor.from_path(sample_archive)
    assert predictor.predict("警方逮捕了他。") == detector("警方逮捕了他。").to_dict()
    instance = next(iter(detector.reader.read("fixtures/sample#dev")))
    example = instance["metadata"]["example"]
    end = example.segment.span[1]
    own = [event.to_dict() for event in detector(example.document).events if event.trigger.end <= end]
    assert predictor.predict_instance(instance)["events"] == own


def test_a_resumed_run_keeps_its_vocabulary(train_briefly, few_sentences, tmp_path):
    """Release 0.1.0 ordered its vocabulary otherwise."""
    train_briefly()
    stored = tmp_path / "config0/vocabulary/tokens.txt"
    unknown, *tokens = stored.read_text(encoding="utf-8").splitlines(keepends=True)
    stored.write_text(reordered := "".join([unknown, *reversed(tokens)]), encoding="utf-8")
    train_model(Params.from_file(tmp_path / "config0/config.json"), tmp_path / "config0", recover=True)
    assert stored.read_text(encoding="utf-8") == reordered


def test_training_from_python_draws_no_bars_in_a_log(train_briefly, capsys):
    train_briefly()
    screen = capsys.readouterr()
    assert "epoch  1" in screen.out
    assert "it/s" not in screen.err
