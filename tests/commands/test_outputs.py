"""No command loses a file, however it is named and however the command ends."""

import shutil
import signal
import subprocess
import time

import pytest

from event_toolkit import InputError
from event_toolkit.experiments.run_folders import check_clearable

CORPUS = '{"id": "a", "text": "他辞职了。", "events": [{"type": "Quit", "trigger": {"start": 1, "end": 3}}]}\n'


@pytest.fixture
def shell(root, script, tmp_path):
    shutil.copytree(root / "fixtures/stored/export-1", tmp_path / "export")
    shutil.copy(root / "fixtures/stored/archive-1.tar.gz", tmp_path / "model.tar.gz")
    for name, content in {"x1.jsonl": CORPUS, "x2.jsonl": CORPUS, "ids.txt": "a\n", "words.txt": "辞职了\n"}.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    return lambda line: subprocess.run(f"{script} {line}", shell=True, cwd=tmp_path, capture_output=True, text=True)


def content(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("predict export x1.jsonl --output-file export/detector.json", "input too"),
        ("predict export - --output-file x1.jsonl < x1.jsonl", "input too"),
        ("predict export x1.jsonl >> x1.jsonl", "input too"),
        ("report x1.jsonl#ids.txt --predicted x2.jsonl --output-file ids.txt", "input too"),
        ("evaluate model.tar.gz x1.jsonl,x2.jsonl --predictions-output-file new,x2.jsonl", "input too"),
        ("train-vectors x1.jsonl words.txt --force --user-dictionary words.txt", "input too"),
        ("train-vectors x?.jsonl", "--force"),
        ("convert x?.jsonl", "--force"),
    ],
)
def test_an_input_is_never_written_over(shell, tmp_path, line, message):
    before = content(tmp_path)
    result = shell(line)
    assert result.returncode == 1
    assert message in result.stderr
    assert content(tmp_path) == before


def test_a_table_is_replaced_at_once_and_a_corpus_on_request(shell, tmp_path):
    for line in ("x1.jsonl events.csv", "x1.jsonl events.csv", "x1.jsonl x2.jsonl --force"):
        assert shell(f"convert {line}").returncode == 0
    assert '"text": "辞职"' in (tmp_path / "x2.jsonl").read_text("utf-8")


def test_standard_output_by_name_is_appended_to(shell, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    shell("convert x1.jsonl /dev/stdout >> log")
    shell("evaluate model.tar.gz x1.jsonl --output-file /dev/stdout >> log")
    log = (tmp_path / "log").read_text("utf-8")
    assert log.startswith('earlier\n{"id": "a"')
    assert '"classification_f1"' in log


def test_sigterm_leaves_no_draft(script, tmp_path):
    with subprocess.Popen([script, "convert", "-", "out.jsonl"], stdin=subprocess.PIPE, cwd=tmp_path) as process:
        process.stdin.write(CORPUS.encode())
        process.stdin.flush()
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 143
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["train", "find-lr"])
def test_force_clears_no_project(shell, root, tmp_path, command):
    before = content(tmp_path)
    result = shell(f"{command} {root}/training_config/fast.jsonnet -s . --force")
    assert "not the folder of a run" in result.stderr
    assert content(tmp_path) == before


def test_force_clears_a_run_unless_it_holds_an_input(tmp_path):
    (run := tmp_path / "run").mkdir()
    for name in ("config.json", "meta.json", "corpus.jsonl", "../other.jsonl"):
        (run / name).write_text("{}")
    (tmp_path / "link").symlink_to(run / "corpus.jsonl")
    check_clearable(run, [f"{tmp_path}/other.jsonl#train"])
    for name in (f"{tmp_path}/link#train", f"{tmp_path}/other.jsonl#{run}/corpus.jsonl"):
        with pytest.raises(InputError, match="would delete"):
            check_clearable(run, [name])


def test_a_log_gets_no_progress_bars(sample_archive):
    screen = (sample_archive.parent / "screen.txt").read_text(encoding="utf-8")
    assert "epoch" in screen
    assert "it/s" not in screen
