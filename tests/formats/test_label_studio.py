import io
import json

import pytest

from event_toolkit.documents import Document, Event, Span
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, scan_corpus, writer_for

EXPORTED = {
    "a": [("Arrest", "被捕", "actual", "Person:𠮷田"), ("Release", "获释", "negated", "Person:𠮷田")],
    "b": [("Arrest", "逮捕", "possible", "Person:张\r\n某")],
    "c": [],
    "d": [("Arrest", "被捕", None, "Person:甲"), ("Arrest", "被捕", None, "Person:乙")],
    "e": [],
}


@pytest.fixture
def trial(root):
    return root / "fixtures/label_studio"


def written(format, documents):
    writer_for("", format).write(documents, file := io.StringIO())
    return file.getvalue()


def region(id, start, end, label):
    return {"id": id, "from_name": "label", "type": "labels", "value": {"start": start, "end": end, "labels": [label]}}


def task(*annotations, **data):
    return {"id": 7, "data": data or {"text": "甲收购了乙"}, "annotations": list(annotations)}


def test_what_is_written_is_what_label_studio_accepted(trial, converted):
    documents = converted(trial / "prelabelled.jsonl")
    assert written("label-studio", documents) == (trial / "tasks.json").read_text("utf-8")
    assert written("label-studio-config", documents) == (trial / "config.xml").read_text("utf-8")


def test_the_real_export_has_arguments_and_statuses(trial, converted, outline):
    documents = converted(trial / "export.json")
    assert {document.id: outline(document) for document in documents} == EXPORTED
    assert [document.is_labelled for document in documents] == [True, True, True, True, False]
    assert [each.text for each in documents] == [each.text for each in converted(trial / "prelabelled.jsonl")]
    assert documents[0].extra == {"source": "trial"} and documents[0].events[0].score is None


def test_json_min_gives_arguments_only_where_there_is_one_trigger(trial, outline):
    a, b, c, d, e = scan_corpus(trial / "export-min.json")
    assert [(each.id, outline(each), each.extra) for each in (b, c)] == [(id, EXPORTED[id], {}) for id in "bc"]
    assert "export as JSON" in str(a) and "export as JSON" in str(d) and "unlabelled" in str(e)


def test_json_min_matches_statuses_by_their_offsets(trial, saved, outline):
    row = json.loads((trial / "export-min.json").read_bytes())[0]
    del row["event_argument"], row["event_status"][0]
    assert outline(next(read_corpus(saved([row])))) == [("Arrest", "被捕", None), ("Release", "获释", "negated")]
    with pytest.raises(InputError, match="task 1 has several annotations"):
        list(read_corpus(saved([row, row])))


@pytest.mark.parametrize("name", ["tasks.json", "export.json", "export-min.json"])
def test_any_of_its_files_serves_for_prediction(trial, converted, name):
    texts = [document.text for document in converted(trial / "prelabelled.jsonl")]
    assert [(each.text, each.events) for each in read_corpus(trial / name, labelled=False)] == [(t, []) for t in texts]


def test_pre_labels_are_not_gold(trial, converted):
    assert not any(document.is_labelled for document in converted(trial / "tasks.json"))


@pytest.mark.parametrize(
    "link", [{"from_id": "t", "to_id": "a", "direction": "right"}, {"from_id": "a", "to_id": "t", "direction": "left"}]
)
def test_another_labelling_config(saved, outline, link):
    status = {"id": "t", "from_name": "s", "value": {"start": 1, "end": 3, "choices": ["possible"]}}
    result = [region("t", 1, 3, "Buy"), region("a", 0, 1, "ORG"), status, {**link, "labels": ["Buyer"]}]
    (document,) = read_corpus(saved([task({"result": result}, content="甲收购了乙")]))
    assert (document.id, outline(document)) == ("7", [("Buy", "收购", "possible", "Buyer:甲")])
    assert [(entity.type, entity.text) for entity in document.entities] == [("ORG", "甲")]


def test_several_annotations_must_agree(saved, outline):
    buy, sell = {"result": [region("x", 1, 3, "Buy")]}, {"result": [region("y", 1, 3, "Sell")]}
    for annotations in [(buy, buy), ({**sell, "was_cancelled": True}, buy), (sell, {**buy, "ground_truth": True})]:
        assert outline(next(read_corpus(saved([task(*annotations)])))) == [("Buy", "收购", None)]
    with pytest.raises(InputError, match="2 annotations, which differ"):
        list(read_corpus(saved([task(buy, sell)])))


@pytest.mark.parametrize("start", [4, 5, 3], ids=["code points", "UTF-16", "CRLF as one"])
def test_a_regions_text_settles_how_it_counts(saved, start):
    row = {"text": "😀\r\n甲收购了乙", "label": [{"start": start, "end": start + 2, "text": "收购", "labels": ["Buy"]}]}
    assert next(read_corpus(saved([row]))).events == [Event("Buy", Span(4, 6, "收购"))]
    with pytest.raises(InputError, match="says '收购'"):
        list(read_corpus(saved([{**row, "text": "甲公司卖掉了乙公司"}])))


def test_a_config_needs_types_and_keeps_them_as_text():
    assert 'value="&lt;a&gt;&quot;"' in written("label-studio-config", [Document("", labelled_types=('<a>"',))])
    with pytest.raises(InputError, match="needs event types"):
        written("label-studio-config", [Document("他")])


def test_users_keys_that_label_studio_has_too_are_kept(saved, converted):
    record = {"id": "s1", "text": "他辞职了。", "document_id": "D9", "data": {"text": "别的"}}
    (document,) = read_corpus(saved([record]), labelled=False)
    assert document.text == "他辞职了。"
    (back,) = converted(saved(written("label-studio", [document]), "tasks.json"))
    assert (back.id, back.extra["source_document_id"]) == ("s1", "D9")
