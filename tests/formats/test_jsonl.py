import json
import re

import pytest

from event_toolkit.documents import Document, Entity
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, scan_corpus
from event_toolkit.formats.records import record_line

LAYOUTS = {
    "crlf": lambda lines: "\r\n".join(lines),
    "boms and blank lines": lambda lines: "".join(f"\ufeff{line}\n\n" for line in lines),
    "array": lambda lines: f" [{','.join(lines)}]",
    "code fence": lambda lines: "```jsonl\n" + "\n".join(lines) + "\n```\n",
    "array in a code fence": lambda lines: "```json\n[\n" + ",\n".join(lines) + "\n]\n```",
    "offsets as fractions": lambda lines: re.sub(r'("start": \d+)', r"\1.0", "\n".join(lines)),
    "pretty array": lambda lines: "\n" + json.dumps(list(map(json.loads, lines)), indent=2),
    "pretty objects": lambda lines: "\n".join(json.dumps(json.loads(line), indent=2) for line in lines),
}


def event(**trigger):
    return {"text": "他辞职了", "events": [{"type": "Resign", "trigger": trigger}]}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["corpus.json", "corpus"])
def test_any_layout_gives_the_same_documents(samples, saved, layout, name):
    clean = samples / "documents.jsonl"
    path = saved(LAYOUTS[layout](clean.read_text("utf-8").splitlines()), name)
    assert list(read_corpus(path)) == list(read_corpus(clean))


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "there are no documents"),
        ("[]", "there are no documents"),
        ('{"text": "", "events": []}\n{"text": ', "line 2: not valid JSON"),
        ('[\n{"text": "", "events": []},\n{"text": "", "events": []}', "line 3: not valid JSON"),
        ('[\n{"text": "", "events": []},\n\n{"text": 5}]', "line 4, record 2: Expected `str`"),
        ('["他辞职了"]', "line 1, record 1: not a JSON object"),
        ("[" * 100_000, "line 1: not valid JSON"),
        ([{"body": "他"}], "(?s)line 1: .*`text`.*--from"),
        ([{"text": "他"}], 'line 1: there is no "events" key'),
        ([event(start=0, end=2, text="辞职")], "line 1: .* says '辞职' at 0-2, but the text has '他辞'"),
        ([event(start=-3, end=-1)], "line 1: .* no span"),
        ([event(start=3, end=9)], "line 1: .* no span"),
        ([event(start=1.5, end=3)], r"line 1: .*events\[0\].trigger.start"),
        ([event(start="1", end=3)], r"line 1: .*events\[0\].trigger.start"),
        ([{"text": "他", "events": [], "text_regions": [[0, 2]]}], "line 1: the text region 0-2"),
        ('{"text": "他"}'.encode("gbk"), "line 1: not UTF-8 .*--encoding"),
        ('{"text": "他"}'.encode("utf-16"), "line 1: not UTF-8"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_named_with_its_place(saved, content, message):
    with pytest.raises(InputError, match=message) as caught:
        list(read_corpus(path := saved(content)))
    assert str(caught.value).startswith(str(path))


def test_scanning_goes_on_after_a_fault(saved):
    items = scan_corpus(saved('{"text\n5\n{"text": "他", "events": []}'))
    assert [isinstance(item, InputError) for item in items] == [True, True, False]


@pytest.mark.parametrize(
    "keys",
    [
        {"id": 7, "content": "x", "date": None},
        {"label": "sports"},
        {"label": [[0, 1, "PER"]]},
        {"labels": ["a"], "entities": [{"name": "他"}]},
        {"id": "a", "doc_id": 1, "sen_id": 2, "sent_id": 3, "tokens": ["他"]},
        {"event_list": "none"},
    ],
    ids=str,
)
def test_prediction_keeps_other_keys(saved, keys):
    (document,) = read_corpus(saved([{"text": "他", **keys}]), labelled=False)
    assert document.to_dict() == {"text": "他", "events": [], **keys}


def test_prediction_ignores_unsound_events(saved):
    assert next(read_corpus(saved([{"text": "他", "events": "?"}]), labelled=False)).events == []


def test_plain_text_has_a_document_for_each_line_but_is_no_gold(saved):
    path = saved("\n[快讯] 他辞职了\n\n完", "news.txt")
    documents = [(document.id, document.text) for document in read_corpus(path, labelled=False)]
    assert documents == [("1", ""), ("2", "[快讯] 他辞职了"), ("3", ""), ("4", "完")]
    with pytest.raises(InputError, match="no labels"):
        list(read_corpus(path))


def document(event_keys=None, argument_keys=None, **keys):
    argument = {"role": "Time", "start": 0, "end": 2, "text": "昨天", **(argument_keys or {})}
    trigger = {"start": 3, "end": 5, "text": "辞职"}
    event = {"type": "Resign", "trigger": trigger, "arguments": [argument], **(event_keys or {})}
    return {"text": "昨天他辞职了", "events": [event], **keys}


def test_every_key_is_read_and_written(saved):
    record = document(
        {"status": "negated", "event_id": 3, "score": 0.5},
        {"score": 0.25, "value": "2024-03-04"},
        date="2024-03-05",
        entities=[{"type": "PER", "start": 2, "end": 3, "text": "他", "mine": 1}],
        labelled_types=["Resign"],
    )
    (found,) = read_corpus(saved([record]))
    (event,), (entity,) = found.events, found.entities
    assert (event.status, event.event_id, event.extra) == ("negated", 3, {})
    assert (event.arguments[0].score, event.arguments[0].value) == (0.25, "2024-03-04")
    assert (found.date, found.labelled_types, found.extra) == ("2024-03-05", ("Resign",), {})
    assert (entity.type, entity.text, entity.extra) == ("PER", "他", {"mine": 1})
    assert found.to_dict() == record


@pytest.mark.parametrize(
    "record",
    [
        document({"status": "reviewed", "event_id": [1]}, {"score": "high", "value": 5}),
        document({"status": None, "event_id": 1.5}, {"score": True, "value": {"unit": "day"}}),
        document({"status": ["actual"], "event_id": None}, {"score": None}, extra=1, origin="a paper"),
        document(date=20240305, entities=[], labelled_types="all"),
        document(date=None, entities={"PER": ["他"]}, labelled_types=[1]),
        document(entities=[{"type": "PER", "start": 0, "end": 1}]),
        document(entities=[{"type": "PER", "start": 2, "end": 2, "text": "他"}]),
    ],
)
def test_other_uses_of_the_newer_keys_are_handed_through(saved, record):
    (found,) = read_corpus(saved([record]))
    assert json.dumps(found.to_dict(), sort_keys=True) == json.dumps(record, sort_keys=True)
    event, argument = found.events[0], found.events[0].arguments[0]
    assert {event.status, event.event_id, argument.score, argument.value, found.date, found.labelled_types} == {None}
    assert found.entities == ()


def test_an_entity_is_verified():
    (fault,) = Document("他辞职了", entities=(Entity(1, 2, "他", "PER"),)).faults()
    assert fault.startswith("a PER entity says '他' at 1-2, but the text has '辞'")


def test_numbers_that_json_lacks_are_written_as_null(saved):
    (found,) = read_corpus(saved('{"text": "NaN", "x": NaN, "y": [1e999, -Infinity, 0.5]}'), labelled=False)
    assert record_line(found.to_dict()) == '{"text": "NaN", "events": [], "x": null, "y": [null, null, 0.5]}\n'


def placed(saved, text, trigger, arguments=()):
    (found,) = read_corpus(
        saved([{"text": text, "events": [{"type": "A", "trigger": trigger, "arguments": arguments}]}])
    )
    return [(span.start, span.end, span.extra) for span in (found.events[0].trigger, *found.events[0].arguments)]


@pytest.mark.parametrize(
    "trigger, arguments, starts",
    [
        ("被捕", [{"role": "P", "text": "甲"}], [1, 0]),
        ({"text": "被捕"}, {"P": "乙", "T": None}, [1, 5]),
        ({"text": "辞职", "occurrence": 2}, {"P": ["甲", {"text": "甲", "occurrence": 1}]}, [11, 9, 0]),
        ({"text": "辞职", "start": 6}, {}, [6]),
    ],
)
def test_labels_without_offsets_are_placed(saved, trigger, arguments, starts):
    expected = [(starts[0], starts[0] + 2, {}), *((start, start + 1, {}) for start in starts[1:])]
    assert placed(saved, "甲被捕。😀乙辞职，甲也辞职。", trigger, arguments) == expected


@pytest.mark.parametrize(
    "trigger, arguments, message",
    [
        ("辞职", [], '2 times.*{"text": "辞职", "occurrence": 2}'),
        ("离职", [], "'离职', is not in the text"),
        ({"text": "辞职", "occurrence": 3}, [], "from 1 to 2"),
        ("也", {"P": "甲"}, "argument P of a A event, '甲', is in the text 2 times"),
        ({"text": "辞职", "end": 3}, [], "missing required field `start`"),
    ],
)
def test_a_label_without_one_place_is_refused(saved, trigger, arguments, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        placed(saved, "甲辞职，甲也辞职。", trigger, arguments)
