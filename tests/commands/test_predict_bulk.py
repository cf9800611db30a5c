import csv
import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from distributed import Client, LocalCluster

from event_toolkit.inference.bulk import worker_device


def texts(path):
    return [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").splitlines()]


def write_inputs(folder, lines):
    content = {folder / f"{name}.txt": [f"{name}{n}号昨天辞职了。" for n in range(lines)] for name in "abc"}
    for path, own in content.items():
        path.write_text("\n".join(own), encoding="utf-8")
    return content


def test_a_rerun_does_only_what_failed(allennlp, sample_export, tmp_path):
    content = write_inputs(tmp_path, 5)
    (tmp_path / "d.txt").write_bytes("他辞职了".encode("gbk"))
    command = ["predict-bulk", sample_export, *content, tmp_path / "d.txt", "--output-dir", tmp_path / "out"]
    result = allennlp(*command, "--workers", 2, check=False)
    assert (result.returncode, result.stdout) == (1, "3 written, 0 finished before, 1 failed.\n")
    assert "d.txt, line 1" in result.stderr

    (tmp_path / "d.txt").write_text("他辞职了", encoding="utf-8")
    assert allennlp(*command).stdout == "1 written, 3 finished before, 0 failed.\n"
    assert (tmp_path / "out/a.txt.jsonl").read_text("utf-8") == allennlp(
        "predict", sample_export, tmp_path / "a.txt"
    ).stdout
    assert "other options" in allennlp(*command, "--threshold", 0.9, check=False).stderr


@pytest.mark.filterwarnings("ignore")
def test_a_killed_worker_loses_and_repeats_nothing(script, sample_export, tmp_path):
    content, out = write_inputs(tmp_path, 10_000), tmp_path / "out"
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        options = ["--output-dir", out, "--scheduler", cluster.scheduler_address]
        with subprocess.Popen([script, "predict-bulk", sample_export, *content, *options]) as process:
            while process.poll() is None and not (drafts := list(out.glob(".*.jsonl.*.partial"))):
                time.sleep(0.005)
            writer = int(drafts[0].name.split(".")[-2])
            assert writer in workers
            os.kill(writer, signal.SIGKILL)
    assert process.returncode == 0
    assert {path: texts(out / f"{path.name}.jsonl") for path in content} == content
    assert not list(out.glob(".*.partial"))


def test_work_is_reused_by_content_and_gathered_in_one_table(allennlp, root, tmp_path):
    def run(*inputs):
        options = [
            "--text-column",
            "正文",
            "--merge",
            "--output-dir",
            "out",
            "--output-file",
            "all.csv",
            "--workers",
            1,
        ]
        result = allennlp("predict-bulk", root / "fixtures/stored/export-1", *inputs, *options, cwd=tmp_path)
        rows = csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines())
        return result.stdout, [(row["file"], row["document"], row["trigger"]) for row in rows]

    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text("id,正文\nx,他辞职了。\n", encoding="utf-8")
    run("a.csv", "b.csv")
    (tmp_path / "a.csv").write_text("id,正文\ny,警方逮捕了他。\n", encoding="utf-8")
    os.utime(tmp_path / "a.csv", (0, 0))
    (tmp_path / "moved").mkdir()
    shutil.copyfile(tmp_path / "b.csv", tmp_path / "moved/b.csv")
    screen, rows = run("a.csv", "moved/b.csv")
    assert screen == "1 written, 1 finished before, 0 failed.\n"
    assert rows == [("a.csv", "y", "逮捕"), ("moved/b.csv", "x", "辞职")]


def test_workers_take_the_gpus_in_turn():
    assert [worker_device(worker, 2) for worker in (0, 1, 2, "tcp://name")] == ["cuda:0", "cuda:1", "cuda:0", None]
    assert worker_device(1, 0) is None


def test_workers_get_the_device(allennlp, root, tmp_path):
    command = ["predict-bulk", "fixtures/stored/archive-1.tar.gz", "fixtures/demo.txt", "--output-dir", tmp_path]
    assert "cuda:99" in allennlp(*command, "--device", "cuda:99", check=False).stderr
    assert allennlp(*command).stdout == "1 written, 0 finished before, 0 failed.\n"
