import json

import pytest

from event_toolkit import Document
from event_toolkit.suggesting.candidates import Candidate, by_words
from event_toolkit.suggesting.choosing import choose

ARRESTS = ["警方昨晚逮捕了他。", "码头上又有三名走私者被逮捕。", "检察院批准逮捕该公司的会计。"]
OTHERS = ["两名嫌疑人已经落网。", "經理上週辭職。", "今天天气很好。", "我们在家看书。"]


@pytest.fixture
def raw(tmp_path):
    (tmp_path / "raw.txt").write_text("\n".join(["".join(ARRESTS), *OTHERS, ARRESTS[0]]), encoding="utf-8")
    return tmp_path / "raw.txt"


def found(result):
    documents = map(json.loads, result.stdout.splitlines())
    return {each["text"]: [(event["type"], event["trigger"]["text"]) for event in each["events"]] for each in documents}


def test_example_words_give_varied_prelabelled_sentences(allennlp, raw):
    suggested = found(allennlp("suggest", raw, "--words", "Arrest=逮捕，落网", "--words", "Quit=辞职", "-n", 3))
    assert sorted(suggested.values()) == [[("Arrest", "落网")], [("Arrest", "逮捕")], [("Quit", "辭職")]]


def test_no_sentence_comes_twice_or_after_it_was_labelled(allennlp, raw, tmp_path):
    (tmp_path / "done.jsonl").write_text(json.dumps({"text": "经理上周辞职! 我们在家看书", "events": []}))
    result = allennlp("suggest", raw, "--words", "Quit=辞职", "--labelled", tmp_path / "done.jsonl")
    assert len(result.stdout.splitlines()) == 5
    assert set(found(result)) == {*ARRESTS, OTHERS[0], OTHERS[2]}


def test_sentences_are_drawn_by_the_models_doubt(allennlp, root, small_corpus):
    model = root / "fixtures/stored/export-1"

    def records(*command):
        return [json.loads(line) for line in allennlp(*command).stdout.splitlines()]

    predicted = records("predict", model, small_corpus)
    lowest = {each["id"]: min((event["score"] for event in each["events"]), default=1) for each in predicted}
    doubted = set(sorted(lowest, key=lowest.get)[: len(lowest) // 4])
    draws = [
        tuple(each["doc_id"] for each in records("suggest", small_corpus, "--model", model, "-n", 5, "--seed", seed))
        for seed in (0, *range(8))
    ]
    assert all(len(draw) == 5 for draw in draws)
    assert draws[0] == draws[1] and len(set(draws)) == 8
    assert sum(len(doubted.intersection(draw)) for draw in draws[1:]) > 0.7 * 8 * 5  # chance gives a quarter


def test_a_type_with_few_words_gets_its_share(allennlp):
    lines = ["他被逮捕。", "小偷落网了。", "警方拘留两人。", "三名毒贩被抓获。", "经理辞职。", "部长昨天宣布辞职。"]
    words = ("--words", "Arrest=逮捕,落网,拘留,抓获", "--words", "Quit=辞职", "--exact")
    suggested = found(allennlp("suggest", "-", *words, "-n", 5, input="\n".join(lines)))
    assert set(lines[-2:]) < set(suggested)


def test_corrected_labels_are_not_written_over(allennlp, raw, tmp_path):
    (tmp_path / "round1.jsonl").write_text("corrected")
    result = allennlp("suggest", raw, "--words", "Quit=辞职", "--output-file", tmp_path / "round1.jsonl", check=False)
    assert "--force" in result.stderr
    assert (tmp_path / "round1.jsonl").read_text() == "corrected"


def test_the_longest_word_is_labelled_with_each_of_its_types():
    words = {("Hurt", "打伤"): 1.0, ("Attack", "打伤"): 0.8, ("Attack", "打"): 1.0, ("Hurt", "伤"): 1.0}
    (candidate,) = by_words([Document("他被打 伤了")], words)
    assert [(each.type, each.trigger.text) for each in candidate.document.events] == [
        ("Hurt", "打 伤"),
        ("Attack", "打 伤"),
    ]


def test_near_copies_are_left_out():
    texts = ["警方昨晚在机场逮捕了三名嫌疑人", "警方昨晚在机场逮捕了四名嫌疑人", "他被捕了"]
    candidates = [
        Candidate(Document(text), {("Arrest", text): gain}) for text, gain in zip(texts, [1, 0.9, 0.1], strict=True)
    ]
    assert [each.text for each in choose(candidates, 3)] == [texts[0], texts[2]]


def test_similar_words_come_from_the_shipped_base_unless_refused(allennlp):
    similar, exact = (
        found(allennlp("suggest", "-", "--words", "Arrest=逮捕", *options, input="警方拘捕了他。\n他在捕鱼。"))
        for options in ([], ["--exact"])
    )
    assert similar == {"警方拘捕了他。": [("Arrest", "拘捕")], "他在捕鱼。": []}
    assert not any(exact.values())


def test_types_without_a_model_are_refused(allennlp):
    result = allennlp("suggest", "-", "--words", "Quit=辞职", "--types", "Quit", input="他辞职了。", check=False)
    assert "--types goes with --model" in result.stderr
