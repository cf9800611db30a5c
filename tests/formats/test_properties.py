import io
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from event_toolkit.documents import STATUSES, Argument, Document, Event, Span
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, writer_for
from event_toolkit.formats.files import open_output

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAMPLES = sorted(path for path in (FIXTURES / "formats").iterdir() if path.suffix != ".md")
ACE = sorted((FIXTURES / "sample/data/Chinese/bn/adj").glob("BN.004.*"))
RECORDS = [
    *(path.read_text("utf-8").splitlines()[2] for path in SAMPLES if path.suffix != ".bio"),
    *(json.dumps(json.loads(path.read_bytes())[1]) for path in sorted(FIXTURES.glob("label_studio/export*.json"))),
    json.dumps({"text": "他走了", "events": [{"type": "A", "trigger": {"text": "走"}, "arguments": {"P": ["他"]}}]}),
]

names = st.sampled_from(["Life.Die", "交流-进言", "O", "=1+1"])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.just(10**30) | st.sampled_from(["", "他", "trigger", 1.0]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["text", "start"]), inner),
    max_leaves=3,
)


@st.composite
def documents(draw):
    alphabet = draw(st.sampled_from(['他辞𠮷😀aB1 \n\r\t\u2028\u200b"#', "ab1 \n.#😀"]))
    text = draw(st.text(alphabet, min_size=1, max_size=12).filter(str.strip))
    places = [place for place, char in enumerate(text) if not char.isspace()]

    def span():
        start, last = sorted(draw(st.tuples(st.sampled_from(places), st.sampled_from(places))))
        return start, last + 1, text[start : last + 1]

    def several(make):
        return [make() for _ in range(draw(st.integers(0, 3)))]

    def event(type, trigger):
        arguments = tuple(several(lambda: Argument(*span(), draw(names))))
        return Event(type, trigger, arguments, status=draw(st.sampled_from([None, *STATUSES])))

    events = several(lambda: event(draw(names), Span(*span())))
    twins = [event(each.type, each.trigger) for each in events if draw(st.booleans())]
    return Document(text, events + twins, draw(st.sampled_from(["7", "d.1"])))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


def through(format, document, folder):
    writer = writer_for("", format)
    path = folder / f"out{writer.output_suffix}"
    with open_output(path) as file:
        lost = writer.write([document], file)
    (back,) = read_corpus(path)
    return back, +lost


def without_blanks(document):
    def offset(place):
        return len("".join(document.text[:place].split()))

    triggers = {(offset(event.key.start), offset(event.key.end), event.type) for event in document.events}
    return "".join(document.text.split()), triggers


@given(documents())
def test_a_round_trip_loses_only_what_it_reports(folder, document):
    assert through("jsonl", document, folder) == (document, {})

    back, lost = through("oneie", document, folder)
    assert (back.id, back.text, back.events, lost) == (document.id, document.text, document.events, {})

    back, lost = through("doccano", document, folder)
    assert (back.id, back.text) == (document.id, document.text)
    assert {event.key for event in back.events} == {event.key for event in document.events}
    assert lost["statuses"] == sum(event.status is not None for event in document.events)
    assert lost["arguments"] == sum(len(event.arguments) for event in document.events)
    assert lost["events that repeat a trigger and its type"] == len(document.events) - len(back.events)

    back, lost = through("doccano-relations", document, folder)
    assert (back, lost) == (document, {})

    # What Label Studio exports once the pre-labels are submitted as they are.
    writer_for("", "label-studio").write([document], written := io.StringIO())
    (task,) = json.loads(written.getvalue())
    task["annotations"] = task.pop("predictions", [{"result": []}])
    (folder / "export.json").write_text(json.dumps([task]))
    assert list(read_corpus(folder / "export.json")) == [document]

    back, lost = through("bio", document, folder)
    (text, triggers), (text_back, triggers_back) = without_blanks(document), without_blanks(back)
    assert text_back == text and triggers_back <= triggers
    assert lost["events that share a token with another"] == len(document.events) - len(back.events)
    assert lost["documents' exact spacing"] == (back.text != document.text)


def assert_sound_or_refused(path):
    for labelled in (True, False):
        try:
            assert not [fault for document in read_corpus(path, labelled=labelled) for fault in document.faults()]
        except InputError as error:
            assert str(path.parent) in str(error)


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES + ACE), st.integers(0, 5000), st.integers(0, 40), st.binary(max_size=2))
def test_damaged_bytes_are_refused_or_harmless(folder, sample, place, cut, insertion):
    for each in ACE:
        shutil.copyfile(each, folder / each.name)
    content = sample.read_bytes()
    place %= len(content)
    (folder / sample.name).write_bytes(content[:place] + insertion + content[place + cut :])
    assert_sound_or_refused(folder / sample.name)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@settings(max_examples=500)
@given(st.sampled_from(RECORDS), st.integers(0, 999), values | st.just(...))
def test_damaged_records_are_refused_or_harmless(folder, record, place, value):
    record = json.loads(record)
    holder, key = (all_slots := list(slots(record)))[place % len(all_slots)]
    if value is ...:
        del holder[key]
    else:
        holder[key] = value
    (folder / "record.json").write_text(json.dumps(record))
    assert_sound_or_refused(folder / "record.json")
