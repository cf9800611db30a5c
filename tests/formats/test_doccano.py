import io
import json
import zipfile

import pytest

from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, scan_corpus, writer_for


def record(id, *spans, relations=(), first_span_id=0):
    entities = [
        {"id": first_span_id + number, "label": label, "start_offset": start, "end_offset": end}
        for number, (start, end, label) in enumerate(spans)
    ]
    links = [{"from_id": first_span_id + a, "to_id": first_span_id + b, "type": role} for a, b, role in relations]
    return {"id": id, "text": "甲收购了乙", "entities": entities, "relations": links}


def linked(id, **keys):
    return record(id, (1, 3, "Buy"), (0, 1, "ORG"), relations=[(0, 1, "Buyer")], **keys)


@pytest.fixture
def zipped(tmp_path):
    def save(**members):
        with zipfile.ZipFile(path := tmp_path / "export.zip", "w") as archive:
            archive.writestr("__MACOSX/._all.jsonl", b"\0")
            for name, records in members.items():
                archive.writestr(f"{name}.jsonl", "".join(json.dumps(each) + "\n" for each in records))
        return path

    return save


def test_the_whole_files_relations_tell_triggers_from_entities(saved, outline):
    unlinked = record(1, (1, 3, "Buy"), (4, 5, "ORG"))
    first, second = read_corpus(saved([unlinked, linked(2)]))
    assert (outline(first), outline(second)) == ([("Buy", "收购", None)], [("Buy", "收购", None, "Buyer:甲")])
    assert [entity.text for entity in (*first.entities, *second.entities)] == ["乙", "甲"]
    with pytest.raises(InputError, match=r"(?s)line 1: .*label Sell.*触发词"):
        list(read_corpus(saved([record(1, (1, 3, "Sell")), linked(2)])))


def test_one_backward_arrow_makes_no_event_type(saved, outline):
    backward = record(3, (1, 3, "Buy"), (0, 1, "ORG"), relations=[(1, 0, "Buyer")])
    documents = read_corpus(saved([linked(1), linked(2), backward]))
    assert list(map(outline, documents)) == 3 * [[("Buy", "收购", None, "Buyer:甲")]]


def test_uies_labels_settle_the_direction_and_carry_a_status(saved, outline):
    spans = (1, 3, "收购触发词##negated"), (0, 1, "公司"), (4, 5, "公司")
    (document,) = read_corpus(saved([record(1, *spans, relations=[(1, 0, "买方"), (1, 2, "对手")])]))
    assert outline(document) == [("收购", "收购", "negated", "买方:甲")]
    assert [(each["type"], each["to"]["text"]) for each in document.extra["entity_relations"]] == [("对手", "乙")]


def test_entities_are_written_with_their_types(samples, saved):
    documents = list(read_corpus(samples / "uie.jsonl"))
    assert not +writer_for("", "doccano-relations").write(documents, file := io.StringIO())
    assert list(read_corpus(saved(file.getvalue()))) == documents


@pytest.mark.parametrize("format, start", [(None, 8), ("doccano-code-points", 6), ("doccano-graphemes", 3)])
def test_each_way_of_counting(saved, format, start):
    path = saved([{"text": "👩\u200d🚀\r\n甲收购了乙", "label": [[start, start + 2, "Buy"]]}])
    assert next(read_corpus(path, format)).events[0].trigger.text == "收购"


def test_a_zip_gives_each_text_once_with_the_labels_that_anyone_gave_it(zipped, outline):
    path = zipped(
        admin=[record(1), record(2), record(3)],
        one=[linked(1), linked(2), record(3)],
        two=[record(1), linked(2, first_span_id=5), record(3)],
    )
    bought = [("Buy", "收购", None, "Buyer:甲")]
    assert [(each.id, outline(each)) for each in read_corpus(path)] == [("1", bought), ("2", bought), ("3", [])]


def test_members_who_disagree_are_named(zipped):
    error, document = scan_corpus(zipped(one=[linked(1), linked(2)], two=[record(1, (1, 3, "Buy")), record(2)]))
    assert "export.zip/one.jsonl, line 1: " in str(error) and "two.jsonl, line 1 has other labels" in str(error)
    assert document.id == "2"


def test_another_zip_is_named_for_what_it_is(zipped, saved):
    with pytest.raises(InputError, match="a zip archive, but no export of doccano"):
        list(read_corpus(path := zipped(train=[{"text": "他", "events": []}])))
    with pytest.raises(InputError, match="zip archive cannot be read"):
        list(read_corpus(saved(path.read_bytes()[:60], "cut.zip")))


def test_a_class_of_a_trigger_that_is_no_status_is_refused(saved):
    spans = [{"id": 1, "label": "辞职触发词##否定", "start_offset": 2, "end_offset": 4}]
    with pytest.raises(InputError, match="one of actual, negated"):
        list(read_corpus(saved([{"text": "他没辞职", "entities": spans, "relations": []}])))
