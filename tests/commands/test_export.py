import json
import shutil
from dataclasses import replace

import pytest

import event_toolkit


def test_int8_reports_its_change(allennlp, sample_archive, sample_export, tmp_path):
    result = allennlp("export", sample_archive, tmp_path / "small", "--int8")
    assert "Classification F1 goes from" in result.stdout
    assert (tmp_path / "small/model.onnx").stat().st_size < (sample_export / "model.onnx").stat().st_size
    assert event_toolkit.load(tmp_path / "small")("警方逮捕了他。").events[0].trigger.text == "逮捕"


def test_a_folder_with_files_is_left_alone(allennlp, sample_archive, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "exists already" in allennlp("export", sample_archive, tmp_path, check=False).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("model.onnx", "cut", "damaged"), ("detector.json", "{", "damaged"), ("detector.json", '{"format": 9}', "later")],
)
def test_an_unusable_export_is_refused(sample_export, tmp_path, name, content, message):
    shutil.copytree(sample_export, tmp_path / "copy")
    (tmp_path / "copy" / name).write_text(content)
    with pytest.raises(event_toolkit.InputError, match=message):
        event_toolkit.load(tmp_path / "copy")


@pytest.mark.parametrize("name", ["archive-1.tar.gz", "export-1"])
def test_stored_models_keep_giving_their_events(root, name):
    """Never remake these files: they stand for what users have stored."""
    detector = event_toolkit.load(root / "fixtures/stored" / name)
    for line in (root / "fixtures/stored/events-1.jsonl").read_text(encoding="utf-8").splitlines():
        expected = json.loads(line)
        events = [event | {"score": pytest.approx(event["score"], abs=1e-3)} for event in expected["events"]]
        found = detector(expected["text"]).to_dict()["events"]
        for argument in (argument for event in found for argument in event["arguments"]):
            assert 0.3 < argument.pop("score") <= 1  # format 1 did not report it
        assert found == events


@pytest.mark.parametrize("name", ["transformer-1.tar.gz", "transformer-export-2"])
def test_a_stored_transformer_keeps_giving_its_events(root, name):
    detector = event_toolkit.load(root / "fixtures/stored" / name)
    expected = list(event_toolkit.read(root / "fixtures/stored/transformer-events-1.jsonl"))
    for wanted, found in zip(expected, detector.pipe(expected), strict=True):
        assert [(event.key, pytest.approx(event.score, abs=1e-3)) for event in wanted.events] == [
            (event.key, event.score) for event in found.events
        ]
    assert any(document.events for document in expected)


@pytest.mark.parametrize("name", ["archive-2.tar.gz", "export-2"])
def test_stored_models_of_format_2_keep_giving_their_events(root, name):
    expected = list(event_toolkit.read(root / "fixtures/stored/events-2.jsonl"))
    for wanted, found in zip(expected, event_toolkit.load(root / "fixtures/stored" / name).pipe(expected), strict=True):
        assert found.events == [replace(event, score=pytest.approx(event.score, abs=1e-3)) for event in wanted.events]
