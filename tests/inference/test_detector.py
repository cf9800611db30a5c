"""A detector as a guest in someone else's program."""

import pickle
import sqlite3
import subprocess
import sys
import threading
import time

import pytest
from more_itertools import divide

import event_toolkit
from event_toolkit.inference import batching
from event_toolkit.inference import detector as detector_module

TEXT = "警方昨晚在机场逮捕了三名嫌疑人。"


@pytest.fixture(scope="module", params=["archive-1.tar.gz", "export-1"])
def stored(root, request):
    return event_toolkit.load(root / "fixtures/stored" / request.param)


def python(code, *args):
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.run(command, check=True, timeout=200, stdout=subprocess.PIPE, text=True).stdout


def test_results_follow_a_slow_input(stored):
    given = []

    def slowly():
        for number in range(12):
            time.sleep(0.02)
            given.append(number)
            yield TEXT

    assert [len(given) for _ in stored.pipe(slowly())] == list(range(1, 13))


def test_a_database_cursor_is_read_in_its_own_thread(stored):
    rows = sqlite3.connect(":memory:").execute("select ? union all select ?", [TEXT, ""])
    assert [len(each.events) for each in stored.pipe(text for (text,) in rows)] == [1, 0]


@pytest.mark.parametrize("error", [TypeError, ZeroDivisionError])
def test_results_come_before_the_inputs_error(stored, error):
    texts = [TEXT] * 100 + [float("nan")] if error is TypeError else (1 / (100 - n) and TEXT for n in range(200))
    results = []
    with pytest.raises(error, match="position 100"):
        results.extend(stored.pipe(texts))
    assert results == [stored(TEXT)] * 100


def test_a_detector_can_be_pickled(stored):
    assert pickle.loads(pickle.dumps(stored))(TEXT) == stored(TEXT)


def test_an_unknown_device_is_refused(root):
    with pytest.raises(event_toolkit.InputError, match="no device cuda:9"):
        event_toolkit.load(root / "fixtures/stored/archive-1.tar.gz", device="cuda:9")


def test_a_batch_may_have_any_size(root):
    detector, sizes = event_toolkit.load(root / "fixtures/stored/export-1"), []
    featuriser = detector.featuriser
    detector.featuriser = lambda batch: sizes.append(len(batch)) or featuriser(batch)
    detector.batch_size = 500
    list(detector.pipe([TEXT] * 600))
    assert sizes == [500, 100]


@pytest.mark.parametrize(
    ("name", "size"), [("export-2", 128), ("transformer-export-2", 32), ("transformer-1.tar.gz", 32)]
)
def test_one_long_text_is_shared_among_threads_in_batches_that_suit_the_model(root, name, size):
    detector, batches = event_toolkit.load(root / "fixtures/stored" / name, device="cpu"), []
    network, alone = detector.network, detector(TEXT).events

    def watched(stage, inputs):
        batches.append((threading.current_thread(), len(inputs["mask"]) if stage == "triggers" else 0))
        return network(stage, inputs)

    detector.network = watched
    assert len(detector(TEXT * 200).events) == 200 * len(alone) > 0
    threads, sizes = zip(*batches, strict=True)
    assert threading.current_thread() not in threads
    assert max(sizes) == size


@pytest.fixture
def sentences_on_torch(monkeypatch, capfd):
    """Checks a detector's results on an input that counts as large, and gives how many sentences torch read."""
    monkeypatch.setattr(batching, "CHUNK_DOCUMENTS", 4)
    monkeypatch.setattr(detector_module, "LARGE_INPUT", 6 * len(TEXT))

    def run(detector, calls=1):
        texts, network, rows = [TEXT * (1 + number // 4) for number in range(12)], detector.network, []
        expected = list(map(detector, texts))
        detector.network = lambda stage, inputs: rows.append((stage, len(inputs["mask"]))) or network(stage, inputs)
        capfd.readouterr()
        found = [each for part in divide(calls, texts) for each in detector.pipe(list(part))]
        assert capfd.readouterr() == ("", "")
        assert all(each.events for each in found)
        for one, other in zip(found, expected, strict=True):
            assert [(each.key, each.arguments) for each in one.events] == [(e.key, e.arguments) for e in other.events]
            assert [each.score for each in one.events] == pytest.approx([e.score for e in other.events], abs=2e-4)
        return sum(count for stage, count in rows if stage == "triggers")

    return run


@pytest.mark.parametrize("name", ["archive-1.tar.gz", "transformer-1.tar.gz"])
def test_an_archive_moves_to_onnx_runtime_for_a_large_input(root, sentences_on_torch, name):
    assert sentences_on_torch(event_toolkit.load(root / "fixtures/stored" / name)) == 4


def test_many_small_inputs_count_as_a_large_one(root, sentences_on_torch):
    assert sentences_on_torch(event_toolkit.load(root / "fixtures/stored/archive-1.tar.gz"), calls=6) == 4


def test_a_model_that_does_not_trace_stays_on_torch(train_briefly, sentences_on_torch):
    detector, _ = train_briefly("tiny { encoders: [lib.candidate_cnn(8, 3, 'sides')], head: lib.spans(8, 0) }")
    assert sentences_on_torch(detector) == 4 + 8 + 12


def test_the_host_is_left_as_it_was_and_may_fork(sample_archive):
    code = """
import logging, multiprocessing, random, sys, threading
import numpy, torch, event_toolkit

def state():
    seen = []
    thread = threading.Thread(target=lambda: seen.append(torch.get_num_threads()))
    thread.start(); thread.join()
    generators = random.getstate(), numpy.random.get_state()[1].tolist(), torch.get_rng_state().tolist()
    logs = logging.root.level, logging.root.handlers[:]
    return torch.get_num_threads(), seen, threading.active_count(), generators, logs

torch.set_num_threads(2)
torch.ones(500, 500) @ torch.ones(500, 500)
before = state()
detector = event_toolkit.load(sys.argv[1])
text = "警方逮捕了他，随后释放了他的同伙，" * 20
expected = detector(text)
results = detector.pipe(iter([text] * 20))
next(results)
assert state()[:2] == before[:2]
list(results)
assert state() == before

def predict(text):
    return detector(text)

with multiprocessing.get_context("fork").Pool(2) as pool:
    assert expected.events and pool.map_async(predict, [text] * 4).get(60) == [expected] * 4
"""
    python(code, sample_archive)


def test_dense_triggers_take_little_memory(train_briefly, tmp_path):
    train_briefly("tiny { unit: 'characters', head: lib.spans(16, threshold=0), arguments: lib.arguments([], 1) }")
    code = """
import sys, event_toolkit
events = event_toolkit.load(sys.argv[1])("捕" * 499).events
print(len(events), *[line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")])
"""
    events, kilobytes = map(int, python(code, tmp_path / "config0").split())
    assert events > 1000
    assert kilobytes < 600_000


def test_onnx_runtime_keeps_no_telemetry(root, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    code = "import os, sys, event_toolkit; event_toolkit.load(sys.argv[1])('他');"
    code += "print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert python(code, root / "fixtures/stored/export-1") == "1\n"
    assert not list(tmp_path.iterdir())


def test_mistakes_in_python_are_named(root, stored):
    with pytest.raises(event_toolkit.InputError, match="from 0 to 1"):
        event_toolkit.load(root / "fixtures/stored/export-1", threshold=70)
    with pytest.raises(event_toolkit.InputError, match="cannot be loaded"):
        event_toolkit.load(root / "fixtures/stored/events-1.jsonl")
    with pytest.raises(TypeError, match="gives its keys"):
        stored.pipe({"text": [TEXT]})
