import re
from dataclasses import replace

import pytest

from event_toolkit import Argument, Document, Event, InputError, Span
from event_toolkit.postprocessing import postprocess
from event_toolkit.postprocessing.mention_pairs import REACH, mention_pairs
from event_toolkit.postprocessing.pooling import real_events


def document(*lines, statuses=None):
    """Each line has one arrest, as in `[Person 张三][被捕]`."""
    text, events = "", []
    for line, status in zip(lines, statuses or ["actual"] * len(lines), strict=True):
        spans = {}
        for place, piece in enumerate(re.split(r"[\[\]]", line)):
            role, _, words = piece.rpartition(" ")
            if place % 2:
                spans[role] = (len(text), len(text + words), words)
            text += words
        trigger, text = Span(*spans.pop("")), text + "\n"
        arguments = tuple(Argument(*span, role) for role, span in spans.items())
        events.append(Event("Justice.Arrest-Jail", trigger, arguments, status=status))
    return Document(text, events, date="2021-03-10")


def ids(document):
    return [event.event_id for event in postprocess(document, merge=True).events]


def test_a_headline_and_its_story_are_one_event_and_a_name_replaces_a_pronoun():
    story = document(
        "[Person 张三][被捕]", "[Agent 警方][Time 昨天][逮捕]了[Person 商人张三]。", "[Person 他][被捕]时很平静。"
    )
    (event,) = real_events(postprocess(story, merge=True))
    assert event.texts_by_role() == {"Agent": ["警方"], "Time": ["昨天"], "Person": ["商人张三"]}
    assert (event.dates, event.main.trigger.text, len(event.mentions)) == (["2021-03-09"], "逮捕", 3)


@pytest.mark.parametrize(
    "lines",
    [
        ("[Person 张三][被捕]。", "[Person 李四][被捕]。"),
        ("[Agent 警方][逮捕]了[Person 张三]。", "[Agent 警方][逮捕]了[Person 李四]。"),
        ("[Person 甲公司]老板[被捕]。", "[Person 乙公司]老板[被捕]。"),
        ("[Person 王某][被捕]。", "[Person 李某][被捕]。"),
        ("[Place 北京]有人[被捕]。", "[Place 上海]有人[被捕]。"),
        ("[Person 3人][被捕]。", "[Person 13人][被捕]。"),
        ("[Person 张三][Time 昨天][被捕]。", "[Person 张三][Time 2015年][被捕]。"),
        ("[Person 张三][被捕]。", "[Person 张伟][被捕]。"),
        ("[Person 三人][被捕]", "[Person 五人][被捕]。"),
        ("涉案[Money 1.5亿元]者[被捕]", "涉案[Money 1.8亿元]者[被捕]。"),
        ("涉案[Money 3万元]者[被捕]", "涉案[Money 3亿元]者[被捕]。"),
        ("[Place 那霸]有人[被捕]", "[Place 东京]有人[被捕]。"),
        ("[Person 张三][Time 上周][被捕]", "[Person 张三][Time 昨天][被捕]。"),
        ("[Person 张三][Time 3月1日至3日][被捕]", "[Person 张三][Time 昨天][被捕]。"),
    ],
)
def test_other_people_or_times_are_other_events(lines):
    assert ids(document(*lines)) == [1, 2]


@pytest.mark.parametrize(
    "lines",
    [
        ("[Person 3人][被捕]", "[Person 三名男子][被捕]。"),
        ("涉案[Money 1.5亿]者[被捕]", "涉案[Money 15300万元]者[被捕]。"),
        ("[Person 张三][Time 上周][被捕]", "[Person 张三][Time 3月7日][被捕]。"),
    ],
)
def test_one_number_or_time_in_other_words_is_one_event(lines):
    assert ids(document(*lines)) == [1, 1]


@pytest.mark.parametrize("names", [["张三", "张三的妻子"], ["李明", "李明华"]])
def test_a_name_inside_another_persons_is_not_replaced(names):
    story = document(*(f"[Person {name}][被捕]" for name in names))
    (event,) = real_events(replace(story, events=[replace(each, event_id=1) for each in story.events]))
    assert event.texts_by_role() == {"Person": names}


def test_a_denial_stays_apart_and_can_be_left_out():
    story = document("[Person 张三][被捕]", "[Person 张三]没有[被捕]。", statuses=["actual", "negated"])
    assert ids(story) == [1, 2]
    assert postprocess(story, statuses=["negated"]).events == story.events[1:]
    with pytest.raises(InputError, match="not a status"):
        postprocess(story, statuses=["real"])


def test_two_events_on_one_trigger_stay_two():
    story = document("[Person 张三][被捕]", "[Person 张三][被捕]了。")
    story.events.append(story.events[1])
    assert ids(story) == [1, 1, 2]


def test_the_pairs_grow_with_the_mentions_and_not_with_their_square():
    assert len(list(mention_pairs(document(*["[被捕]。"] * 200)))) < 200 * REACH


def test_a_number_past_any_float_is_no_error():
    assert len(ids(document(f"[Money 1{'亿' * 50}][被捕]", "[Money 2万][被捕]。"))) == 2
