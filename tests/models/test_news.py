"""The general model that comes with the package."""

import json

import pytest

import event_toolkit

TEXT = "警方昨晚在机场逮捕了三名嫌疑人。"


def test_it_answers_from_any_folder_without_torch(allennlp, tmp_path):
    result = allennlp("predict", "zh-news", "-", input=TEXT, cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    (event,) = json.loads(result.stdout)["events"]
    assert (event["type"], event["trigger"]["text"], event["status"]) == ("Justice.Arrest-Jail", "逮捕", "actual")
    roles = {each["role"]: each["text"] for each in event["arguments"]}
    assert roles == {"Agent": "警方", "Time": "昨晚", "Place": "机场", "Person": "三名嫌疑人"}
    assert "torch" not in {line.split("|")[-1].strip() for line in result.stderr.splitlines()}


@pytest.mark.parametrize(
    ("text", "statuses"),
    [("警方没有逮捕他。", ["negated"]), ("他将于下月辞职。", ["possible"]), ("今天天气很好，我们在家看书。", [])],
)
def test_it_says_whether_an_event_happened(news, text, statuses):
    assert [event.status for event in news(text).events] == statuses


def test_its_export_is_its_archive_in_any_batch(news, written_dev):
    def outline(document):
        return [(event.key, event.status, event.arguments) for event in document.events]

    texts = written_dev[:60]
    archive = event_toolkit.load("zh-news", overrides="{}")
    assert type(archive) is not type(news)
    assert len(news.decoder.types) == 50
    assert [outline(news(each)) for each in texts] == list(map(outline, news.pipe(texts)))
    assert list(map(outline, archive.pipe(texts))) == list(map(outline, news.pipe(texts)))
