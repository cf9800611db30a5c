"""The general model that comes with the package."""

import json

import pytest

import event_toolkit

TEXT = "警方昨晚在机场逮捕了三名嫌疑人。"


@pytest.fixture(scope="module")
def news():
    return event_toolkit.load("zh-news")


@pytest.fixture
def written_dev(root, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(root / "recipes/zh_news")
    from markup import written_documents

    records = (each for path in sorted(root.glob("recipes/zh_news/written/dev-*")) for each in written_documents(path))
    (tmp_path / "dev.jsonl").write_text("\n".join(map(json.dumps, records)))
    return list(event_toolkit.read(tmp_path / "dev.jsonl"))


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


def test_it_learns_a_new_type_and_keeps_the_old_ones(allennlp, news, written_dev, tmp_path):
    subjects, words = ["这家超市", "航空公司", "厂商上周", "多家餐厅已经", "该品牌再次"], ["涨价", "提价"]
    records = [
        {"text": f"{subject}{word}{rest}。", "events": [{"type": "Raise-Price", "trigger": word}]}
        for subject in subjects
        for word in words
        for rest in ("了", "，引起顾客不满")
    ]
    (tmp_path / "prices.jsonl").write_text("\n".join(map(json.dumps, records)))
    allennlp("adapt", "zh-news", "-s", "run", "--train", "prices.jsonl", cwd=tmp_path)
    adapted = event_toolkit.load(tmp_path / "run/model.tar.gz")
    found = adapted("工厂起火后，供应商宣布涨价。").events
    assert [event.type for event in found] == ["Disaster.Fire", "Raise-Price"]
    before, after = (event_toolkit.score(written_dev, each.pipe(written_dev)) for each in (news, adapted))
    for row in ("classification", "argument_classification"):
        assert after.row(row).f1 > before.row(row).f1 - 0.02
