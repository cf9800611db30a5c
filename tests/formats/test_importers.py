import json
import select
import subprocess
import sys

import pytest

from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus

WITH_ARGUMENTS = ["fewfc.json", "casee.json", "duee.json", "oneie.json", "omnievent.jsonl", "uie.jsonl"]
RECORDS = [*WITH_ARGUMENTS, "ched.jsonl", "doccano.jsonl", "leven.jsonl"]
LABELS = {"entities", "relations", "events", "event_list", "event_mentions", "entity_mentions", "label"}


def triggers(documents):
    return [(document.text, [(event.type, event.trigger) for event in document.events]) for document in documents]


def words(path):
    return [(document.text, [event.trigger.text for event in document.events]) for document in read_corpus(path)]


@pytest.mark.parametrize("name", [*RECORDS, "tags.bio"])
def test_each_format_is_recognised_without_a_suffix_and_gives_the_same_events(samples, saved, name):
    expected = list(read_corpus(samples / "documents.jsonl"))
    found = list(read_corpus(saved((samples / name).read_bytes(), "corpus")))
    assert triggers(found) == triggers(expected)
    assert [document.id for document in found] == (["1", "2", "3"] if name in RECORDS else [None] * 3)
    if name in WITH_ARGUMENTS:
        assert [document.events for document in found] == [document.events for document in expected]


@pytest.mark.parametrize("name", RECORDS)
def test_records_without_labels_serve_for_prediction_but_not_as_gold(samples, saved, name):
    records = map(json.loads, (samples / name).read_text("utf-8").splitlines())
    path = saved([{key: value for key, value in record.items() if key not in LABELS} for record in records])
    expected = [(document.id, document.text, []) for document in read_corpus(samples / name)]
    for source in (path, samples / name):
        assert [(str(each.id), each.text, each.events) for each in read_corpus(source, labelled=False)] == expected
    with pytest.raises(InputError, match=r"line 1: .*unlabelled"):
        list(read_corpus(path))


def test_other_keys_are_handed_through(samples):
    event = list(read_corpus(samples / "duee.json"))[1].events[0]
    assert (event.extra, event.arguments[0].extra) == ({"class": "Justice"}, {"alias": []})
    assert next(read_corpus(samples / "ched.jsonl")).extra == {"doc_id": 70}
    assert list(read_corpus(samples / "oneie.json"))[1].extra["entity_mentions"][0]["entity_type"] == "PER"


@pytest.mark.parametrize(
    "name, old, new, message",
    [
        ("fewfc.json", '"trigger"', '"verb"', "Arrest event has no trigger"),
        ("casee.json", "[1, 3]", "[1, 2]", "says '被捕' at 1-2"),
        ("ched.jsonl", '"end_offset": 3', '"end_offset": 4', "says '被捕' at 1-4"),
        ("duee.json", '"trigger_start_index": 1, ', "", "trigger_start_index"),
        ("omnievent.jsonl", "[0, 1]", "[1, 2]", "argument Person .* says '他'"),
        ("oneie.json", '"start": 1, "end": 3', '"start": 1, "end": 2', "says '被捕' at tokens 1-2"),
        ("oneie.json", '"start": 1, "end": 3', '"start": 1, "end": 9', "no span of 6 tokens"),
        ("oneie.json", '"entity_id": "E1"', '"entity_id": "E9"', "entity mention E9"),
        ("doccano.jsonl", "[4, 6,", "[4, 8,", "Release at 4-8 is no span"),
        ("uie.jsonl", '"to_id": 1,', '"to_id": 9,', "spans 2 and 9, but one of them is missing"),
        ("leven.jsonl", '"offset": [1, 3]', '"offset": [1, 2]', "says '被捕' at tokens 1-2"),
        ("leven.jsonl", '"sent_id": 0', '"sent_id": 1', "in sentence 1, but there are 1"),
        ("tags.bio", "天晴 O", "天晴 Attack", "not a token and a tag"),
    ],
)
def test_a_fault_is_named_with_its_line(samples, saved, name, old, new, message):
    with pytest.raises(InputError, match=f"{name}, line 2: .*{message}"):
        list(read_corpus(saved((samples / name).read_text("utf-8").replace(old, new), name)))


@pytest.mark.parametrize(
    "content, name, format",
    [
        ([{"text": "他", "event_list": [], "label": []}], "a.jsonl", "duee"),
        ("他辞职了\n", "a.dat", "text"),
    ],
)
def test_an_ambiguous_file_needs_its_format_named(saved, content, name, format):
    with pytest.raises(InputError, match="--from"):
        list(read_corpus(path := saved(content, name), labelled=False))
    assert len(list(read_corpus(path, format, labelled=False))) == 1


def test_a_change_of_format_within_a_file_is_pointed_out(samples, saved):
    path = saved((samples / "documents.jsonl").read_bytes() + (samples / "fewfc.json").read_bytes())
    with pytest.raises(InputError, match=r"(?s)line 4: .*looks like fewfc"):
        list(read_corpus(path))


def test_textee_keeps_the_spacing_of_its_text(saved):
    mention = {"event_type": "Life:Die", "trigger": {"start": 2, "end": 4, "text": "passed away"}, "arguments": []}
    record = {"doc_id": "D", "wnd_id": "D-1", "tokens": ["He", "'s", "passed", "away"], "event_mentions": [mention]}
    path = saved([{**record, "text": "He's passed  away"}, {**record, "text": "Another text"}])
    assert words(path) == [("He's passed  away", ["passed  away"]), ("He 's passed away", ["passed away"])]
    assert list(read_corpus(path))[1].extra["source_text"] == "Another text"


def test_maven_counts_tokens_in_each_sentence_and_links_mentions(saved):
    content = [
        {"sentence": "They fought.", "tokens": ["They", "fought", "."]},
        {"sentence": 'The "war" broke out.', "tokens": ["The", "``", "war", "''", "broke", "out", "."]},
    ]
    mentions = [
        {"trigger_word": "broke out", "sent_id": 1, "offset": [4, 6]},
        {"trigger_word": "fought", "sent_id": 0, "offset": [1, 2]},
    ]
    (document,) = read_corpus(
        saved([{"content": content, "events": [{"id": "e", "type": "War", "mention": mentions}]}])
    )
    assert [(event.trigger.text, event.event_id) for event in document.events] == [("fought", "e"), ("broke out", "e")]
    assert [document.text[start:end][:4] for start, end in document.text_regions] == ["They", "The "]


@pytest.mark.parametrize(
    "record",
    [
        {"data": "他辞职", "label": [[1, 3, "A"]]},
        {"text": "他辞职", "labels": [[1, 3, "A"]]},
        {"text": "他辞职", "entities": [[1, 3, "A"]], "cats": []},
        {"text": "他辞职", "label": [[0, 1, "PER"], [1, 3, "A触发词"]]},
        {"text": "他辞职", "entities": [{"id": 0, "label": "A", "start_offset": 1, "end_offset": 3}], "relations": []},
    ],
)
def test_doccanos_other_exports(saved, record):
    assert words(saved([record])) == [("他辞职", ["辞职"])]


@pytest.mark.parametrize(
    "content, expected",
    [
        ("递 B-A\n交 M-A\n呈 E-A\n死 S-A\n伤 I-B\n亡 I-B", ("递交呈死伤亡", ["递交呈", "死", "伤亡"])),
        ("-DOCSTART- -X- O\n\n# id = 1\nHe PRP O\nquit VBD B-A\n# SYM O\n\n\n", ("He quit #", ["quit"])),
        ("1\t他\tO\r\n2\t辞职\tB-A\r\n", ("他辞职", ["辞职"])),
        ("A O\n  O\nB O\n倒 B-A", ("A B倒", ["倒"])),
    ],
)
def test_column_dialects(saved, content, expected):
    assert words(saved(content, "a.conll")) == [expected]


def test_columns_without_tags_serve_for_prediction(saved):
    documents = read_corpus(saved("他\n辞职\n\n完\n", "a.bio"), labelled=False)
    assert [document.text for document in documents] == ["他辞职", "完"]


@pytest.mark.parametrize("first", ["他\n", '{"text": "他"}\n', '{"content": "他"}\n', "他 O\n\n"])
def test_standard_input_is_not_read_ahead(first):
    code = "from event_toolkit.formats import read_corpus as r; print(ord(next(r('-', labelled=False)).text))"
    with subprocess.Popen([sys.executable, "-uc", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(first.encode())
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert int(process.stdout.readline()) == ord("他")
