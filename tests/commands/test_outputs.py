"""No command loses a file, however it is named and however the command ends."""

import shutil
import signal
import subprocess
import time

import pytest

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
