"""Stock commands and callbacks whose dependencies the port changed."""

import argparse
import json

import pytest
import torch
from allennlp.commands.build_vocab import build_vocab_from_args
from allennlp.commands.diff import Diff
from allennlp.data import Vocabulary
from allennlp.port.gradients import clip_grad_norm_


def test_tensorboard_logs_are_written(train, config, tmp_path):
    config["trainer"]["callbacks"] = [{"type": "tensorboard", "summary_interval": 1, "distribution_interval": 2}]
    train(config, tmp_path / "run")
    (events,) = (tmp_path / "run/log/validation").iterdir()
    assert b"accuracy" in events.read_bytes()


def test_sparse_embeddings_train_with_grad_norm(train, config, tmp_path):
    config["model"]["text_field_embedder"]["token_embedders"]["tokens"]["sparse"] = True
    config["trainer"] |= {"grad_norm": 1, "optimizer": {"type": "dense_sparse_adam", "lr": 0.1}}
    train(config, tmp_path / "run")
    first, last = (json.loads((tmp_path / f"run/metrics_epoch_{n}.json").read_text())["training_loss"] for n in (0, 2))
    assert last < first


@pytest.mark.parametrize("max_norm", [1, 100])
def test_sparse_gradients_are_clipped_as_dense_ones_are(max_norm):
    results = []
    for sparse in (False, True):
        table, bias = torch.nn.Embedding(4, 2, sparse=sparse), torch.zeros(2, requires_grad=True)
        (table(torch.tensor([1, 1, 2])) + bias).sum().backward()
        results.append((clip_grad_norm_([table.weight, bias], max_norm), table.weight.grad.to_dense(), bias.grad))
    torch.testing.assert_close(*results)


def test_build_vocab_writes_a_readable_archive(trained, tmp_path):
    path = str(tmp_path / "vocabulary.tar.gz")
    build_vocab_from_args(
        argparse.Namespace(param_path=trained / "config.json", output_path=path, force=False, overrides="")
    )
    assert "逮捕" in Vocabulary.from_files(path).get_token_to_index_vocabulary()


def test_diff_reads_archives_and_passes_over_extra_state(trained, tmp_path, capsys):
    torch.save(torch.load(trained / "best.th") | {"_extra_state": {}, "added": torch.ones(2)}, tmp_path / "other.th")
    parser = Diff().add_subparser(argparse.ArgumentParser().add_subparsers())
    arguments = parser.parse_args([str(trained / "model.tar.gz"), str(tmp_path / "other.th")])
    arguments.func(arguments)
    assert [line for line in capsys.readouterr().out.splitlines() if line[0] != " "] == ["+added, shape = (2,)"]
