import csv
import json
import subprocess
import time

import psutil
import pytest

from event_toolkit import InputError
from event_toolkit.experiments.comparison import compare
from event_toolkit.experiments.planning import System
from event_toolkit.experiments.variation import variants

LEXICON = "training_config/baselines/lexicon.jsonnet:1"


def test_a_failed_run_loses_no_other_and_a_rerun_repeats_none(allennlp, root, brief, small_corpus, tmp_path):
    paper, out = root / "training_config/att_bilstm.jsonnet", tmp_path / "out"
    (tmp_path / "broken.jsonnet").write_text(f"(import '{paper}') {{ encoders: [{{type: 'nothing'}}] }}")
    configs = [paper, LEXICON]
    options = ["--seeds", 2, "--test", small_corpus, "-s", out, "-o", brief(30)]
    result = allennlp("compare", *configs, f"{tmp_path}/broken.jsonnet:1", *options, check=False)
    assert result.returncode == 1
    assert "1 of 4 runs failed" in result.stderr

    paper_row, lexicon = csv.DictReader((out / "table.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["System"], row["Seeds"]) for row in (paper_row, lexicon)] == [("att_bilstm", "2"), ("lexicon", "1")]
    f1 = json.loads((out / "lexicon/seed-1/metrics.json").read_bytes())["test_classification_f1"]
    assert lexicon["Class. F1"] == f"{100 * f1:.1f}"
    assert float(lexicon["p"]) < 0.05
    assert lexicon["Class. F1"] in (out / "table.md").read_text(encoding="utf-8")
    assert r"att\_bilstm" in (out / "table.tex").read_text(encoding="utf-8")
    assert (out / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert "covers" in (out / "att_bilstm/seed-1.log").read_text(encoding="utf-8")

    times = {path: path.stat().st_mtime_ns for path in out.rglob("model.tar.gz")}
    allennlp("compare", *configs, *options)
    assert {path: path.stat().st_mtime_ns for path in out.rglob("model.tar.gz")} == times


def test_a_varied_setting_gives_rows_and_changed_data_gives_new_runs(allennlp, brief, small_corpus, tmp_path):
    lines, out = small_corpus.read_text().splitlines(keepends=True), tmp_path / "out"

    def rerun(name, content, vary):
        (corpus := tmp_path / name).write_text("".join(content))
        data = ["--train", corpus, "--dev", small_corpus, "--test", small_corpus]
        return allennlp("compare", LEXICON, *data, "--vary", vary, "-s", out, "-o", brief(), check=False)

    assert "Training 1 of 1" in rerun("a.jsonl", lines, "dropout=0.1").stdout
    first = (out / "lexicon,dropout=0.1/seed-1/model.tar.gz").read_bytes()
    assert json.loads((out / "lexicon,dropout=0.1/seed-1/config.json").read_bytes())["model"]["dropout"] == 0.1
    table = (out / "table.csv").read_bytes()

    assert "Training 1 of 1" in rerun("a.jsonl", lines[:10], "dropout=0.1").stdout
    assert (out / "table.csv").read_bytes() != table

    assert "Training 0 of 1" in rerun("moved.jsonl", lines, "dropout=0.1").stdout
    assert (out / "lexicon,dropout=0.1/seed-1/model.tar.gz").read_bytes() == first
    assert (out / "table.csv").read_bytes() == table


def test_variants_are_every_combination(root):
    path = str(root / "training_config/fast.jsonnet")
    found = dict(variants(path, {"dropout": [0.1, 0.5], "trainer.grad_norm": [2], "segmenter": ["jieba", "rjieba"]}))
    config = found["fast,dropout=0.5,trainer.grad_norm=2,segmenter=jieba"]
    assert len(found) == 4
    assert (config["model"]["dropout"], config["trainer"]["grad_norm"], "dropout" in config) == (0.5, 2, False)
    for key, message in (("drop_out", "It has: .*dropout"), ("trainer.a.b", "cannot be varied")):
        with pytest.raises(InputError, match=message):
            list(variants(path, {key: [1]}))
    systems = [System(name, config, 1) for name, config in variants(path, {"seed": [1, 2]})]
    with pytest.raises(InputError, match="are the same"):
        compare(systems, [None] * 3, [], root / "unused", systems[0].name)


def test_sigterm_ends_the_runs(script, root, tmp_path):
    with subprocess.Popen(
        [script, "compare", LEXICON, "--corpus", "fixtures/sample", "-s", tmp_path], cwd=root
    ) as process:
        while process.poll() is None and not (tmp_path / "lexicon/seed-1/config.json").exists():
            time.sleep(0.02)
        children = psutil.Process(process.pid).children()
        process.terminate()
    assert process.returncode == 143
    assert children and not any(child.is_running() for child in children)
    assert not (tmp_path / "lexicon/seed-1/metrics.json").exists()
