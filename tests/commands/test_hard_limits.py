"""Commands that are killed, meet a full disk, or are given too much under a memory cap."""

import gzip
import resource
import subprocess
import time
import zipfile
from functools import partial

import pytest

import event_toolkit

LINES = [f"警方在{number}号门逮捕了他。\n" for number in range(600)]
KEPT = "earlier results\n"


@pytest.fixture
def model(root):
    return root / "fixtures/stored/export-1"


@pytest.fixture
def capped(script, tmp_path):
    """`capped(limit, size, *words)` runs a command that must fail, and gives its message."""

    def run(limit, size, *words):
        cap = partial(resource.setrlimit, limit, (size, size))
        result = subprocess.run([script, *words], cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
        assert result.returncode == 1
        assert "Traceback" not in result.stderr, result.stderr
        return result.stderr

    return run


@pytest.mark.parametrize("command", ["convert", "predict"])
def test_a_killed_command_leaves_the_earlier_output(script, model, tmp_path, command):
    (output := tmp_path / "out.jsonl").write_text(KEPT)
    words = (
        ["convert", "-", output, "--force"]
        if command == "convert"
        else ["predict", model, "-", "--output-file", output]
    )
    with subprocess.Popen([script, *words], stdin=subprocess.PIPE) as process:
        process.stdin.write("".join(LINES).encode())
        process.stdin.flush()
        while process.poll() is None and not any(draft.stat().st_size for draft in tmp_path.glob(".*.partial")):
            time.sleep(0.01)
        process.kill()
        assert process.wait() == -9
    assert output.read_text() == KEPT


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.csv", "out.xlsx"])
@pytest.mark.parametrize("command", ["convert", "predict"])
def test_a_full_disk_leaves_the_earlier_output(capped, model, tmp_path, command, name):
    event = '"events": [{"type": "Arrest", "trigger": "逮捕"}]'
    (tmp_path / "in.jsonl").write_text("".join(f'{{"text": "{line.strip()}", {event}}}\n' for line in LINES), "utf-8")
    (tmp_path / name).write_text(KEPT)
    words = ["convert", "in.jsonl", name, "--force"]
    if command == "predict":
        words = ["predict", model, "in.jsonl", "--output-file", name]
    assert "File too large" in capped(resource.RLIMIT_FSIZE, 1000, *words)
    assert {path.name for path in tmp_path.iterdir()} == {"in.jsonl", name}
    assert (tmp_path / name).read_text() == KEPT


def test_distill_goes_on_after_a_full_disk_and_a_kill(allennlp, capped, script, model, tmp_path):
    (tmp_path / "raw.txt").write_text("".join(LINES[:40]), "utf-8")
    brief = '{"data_loader.batch_sampler.min_batches": 3}'
    words = ["distill", model, "raw.txt", "-s", "run", "--epochs", "3", "-o", brief]
    assert "File too large" in capped(resource.RLIMIT_FSIZE, 1000, *words)
    assert not list(tmp_path.glob("run/answers/*/*"))
    with subprocess.Popen([script, *words], cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "run/student/metrics_epoch_1.json").exists():
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "run/model.tar.gz").exists()
    screen = allennlp(*words, cwd=tmp_path).stdout
    assert "0 new shards" in screen
    assert "epoch  1" not in screen and "epoch  3" in screen
    assert event_toolkit.load(tmp_path / "run/model.tar.gz").decoder.types


def test_an_endless_line_is_refused_under_a_memory_cap(capped, tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b"x" * 10**7) * 100)
    assert "longer than the limit" in capped(resource.RLIMIT_DATA, 400 << 20, "convert", "a.jsonl.gz", "-")


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_a_huge_member_is_refused_under_a_memory_cap(capped, tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        archive.writestr("all.jsonl", "{}")
        archive.getinfo("all.jsonl").file_size = 3 * 10**9
    assert "unpacks to" in capped(resource.RLIMIT_DATA, 400 << 20, "convert", name, "-")
