import bz2
import gzip
from dataclasses import replace

import pytest

from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, writer_for
from event_toolkit.formats.files import open_output

TEXT = "甲公司收购了乙公司。"


@pytest.mark.parametrize("name", ["a.txt", "a", "a.txt.gz"])
@pytest.mark.parametrize("lines", [["血型 O", "警方逮捕了他。", "他们 结婚了。"], ["出动 B-52"], ["血型 O", "", "完"]])
def test_text_that_starts_like_a_tag_stays_text(saved, converted, name, lines):
    content = "\n".join(lines).encode()
    path = saved(gzip.compress(content) if name.endswith(".gz") else content, name)
    assert [each.text for each in read_corpus(path, labelled=False)] == [each.text for each in converted(path)] == lines


def test_prediction_reads_a_txt_as_text_and_drops_no_word_of_columns(saved):
    assert [each.text for each in read_corpus(saved("甲 O\n乙 O\n", "a.txt"), labelled=False)] == ["甲 O", "乙 O"]
    with pytest.raises(InputError, match=r"line 2: .* not a token and a tag"):
        list(read_corpus(saved("甲 O\n警方逮捕了他。\n他们 结婚了。\n", "a"), labelled=False))


@pytest.mark.parametrize("name", ["a.txt", "a.conll"])
@pytest.mark.parametrize(
    "content",
    [
        "甲0\tO\n收0\tB-Buy\n购1\tI-Buy\n30\tO\n",
        "甲 n O\n收购 v B-Buy\n3 m O\n",
        "甲 O\n收 B_Buy\n购 E_Buy\n3 O\n",
    ],
)
def test_more_column_dialects(saved, converted, content, name):
    (document,) = converted(saved(content, name))
    assert (document.text, [(each.type, each.trigger.text) for each in document.events]) == (
        "甲收购3",
        [("Buy", "收购")],
    )


def test_tags_without_types_are_refused(saved, converted):
    with pytest.raises(InputError, match="line 1: '收 B' is not a token and a tag"):
        converted(saved("收 B\n购 I\n", "a.txt"))


@pytest.mark.parametrize("format", ["jsonl", "bio", "oneie"])
def test_unlabelled_stays_unlabelled(saved, converted, tmp_path, format):
    documents = converted(saved([{"text": "他走了", "events": []}, {"text": "她走了"}]))
    with open_output(path := tmp_path / "out") as file:
        writer_for(path, format).write(documents, file)
    assert [each.is_labelled for each in converted(path)] == [True, False]
    with pytest.raises(InputError):
        list(read_corpus(path))


def test_a_prediction_of_no_events_is_written_as_such(saved, converted):
    (document,) = converted(saved("他走了", "a.txt"))
    assert "events" not in document.to_dict() and replace(document, events=[]).to_dict()["events"] == []


@pytest.mark.parametrize(
    "labels",
    [
        {"spans": [{"start": 3, "end": 5, "label": "收购"}], "answer": "accept"},
        {"label": {"收购": {"收购": [[3, 4]]}}},
        {"ner": [[3, 5, "收购"]]},
        {"found": [{"start_idx": 3, "end_idx": 4, "type": "收购"}]},
        {"tags": ["O", "O", "O", "B-收购", "I-收购"]},
        {"event_type": "收购", "trigger": "收购"},
    ],
    ids=lambda labels: next(iter(labels)),
)
def test_labels_in_another_shape_are_not_taken_for_none(saved, converted, labels):
    path = saved([{"text": TEXT, **labels}])
    for read in (converted, read_corpus):
        with pytest.raises(InputError, match=r"(?s)line 1: .* a shape that we do not read.*Our own format"):
            list(read(path))
    assert converted(path, "jsonl")[0].to_dict() == {"text": TEXT, **labels}


def test_other_keys_of_raw_text_are_not_taken_for_labels(saved, converted):
    record = {"text": TEXT, "label": "finance", "tags": ["收购"], "meta": {"start": 1}, "position": [3, 5]}
    assert converted(saved([record]))[0].to_dict() == record


@pytest.mark.parametrize(
    "content, name",
    [
        ('[["SZ1", {"sentences": ["他"]}]]', "a.json"),
        ('{"sentences": [["他"]], "ner": [[]]}', "a.jsonl"),
        ("<a/>", "a.xml"),
    ],
)
def test_an_unknown_format_is_called_one(saved, converted, content, name):
    with pytest.raises(InputError, match=r"(?s)no format that we read.*--from"):
        converted(saved(content, name))


@pytest.mark.parametrize("name", ["a.jsonl", "a.txt", "a.dat"])
@pytest.mark.parametrize(
    "content, kind",
    [
        (b"PK\x03\x04\x14\0", "zip"),
        (b"PAR1\x15\x04", "Parquet"),
        (gzip.compress(b"a"), "gzip"),
        (bz2.compress(b"a"), "bzip2"),
    ],
    ids=["zip", "parquet", "gzip", "bzip2"],
)
def test_a_file_that_is_not_text_is_named_for_what_it_is(saved, converted, name, content, kind):
    with pytest.raises(InputError, match=f"this is a {kind} .*not text"):
        converted(saved(content, name))
