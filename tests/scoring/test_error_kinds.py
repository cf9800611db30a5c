import pytest
from hypothesis import given
from hypothesis import strategies as st

from event_toolkit import Argument, Event, Span
from event_toolkit.scoring.counts import Scores
from event_toolkit.scoring.error_kinds import Kind, Subject, outcomes


def events(triggers):
    return [Event(type, Span(start, end, "字" * (end - start))) for start, end, type in triggers]


@pytest.mark.parametrize(
    "gold, predicted, kinds",
    [
        ([(0, 2, "A"), (0, 2, "A")], [(0, 2, "A")], ["correct"]),
        ([(0, 2, "A")], [(0, 2, "B")], ["wrong-label"]),
        ([(0, 2, "A")], [(1, 3, "A")], ["wrong-boundary"]),
        ([(0, 2, "A")], [(2, 4, "A")], ["missed", "spurious"]),  # they only touch
        ([(0, 2, "A")], [(1, 3, "B")], ["missed", "spurious"]),
        ([(0, 2, "A"), (0, 2, "B")], [(0, 2, "B")], ["missed", "correct"]),
        ([(0, 2, "A"), (0, 2, "B")], [(0, 2, "C")], ["several-labels"]),
        ([(0, 2, "A")], [(0, 2, "B"), (0, 2, "C")], ["several-labels"]),
        ([(0, 2, "A"), (0, 2, "B")], [(0, 2, "A"), (0, 2, "C")], ["correct", "wrong-label"]),
        ([(0, 1, "A"), (1, 2, "B")], [(0, 2, "B")], ["missed", "wrong-boundary"]),  # 烧伤
        ([(0, 2, "A")], [(0, 2, "B"), (1, 2, "A")], ["wrong-label", "spurious"]),
        ([(0, 9, "A"), (1, 2, "A")], [(1, 3, "A"), (5, 6, "A")], ["wrong-boundary", "wrong-boundary"]),
    ],
)
def test_kinds(gold, predicted, kinds):
    assert [outcome.kind for outcome in outcomes(events(gold), events(predicted))] == kinds


def test_a_role_is_mistaken_only_within_one_event_type():
    def with_argument(type, role):
        return [Event(type, Span(0, 1, "字"), (Argument(3, 4, "字", role),))]

    def kinds(predicted):
        return [
            each.kind for each in outcomes(with_argument("A", "who"), predicted) if each.subject is Subject.ARGUMENT
        ]

    assert kinds(with_argument("A", "what")) == ["wrong-label"]
    assert kinds(with_argument("B", "who")) == ["missed", "spurious"]


spans = st.builds(lambda start, size: (start, start + size, "字" * size), st.integers(0, 4), st.integers(1, 2))
arguments = st.lists(st.builds(lambda span, role: Argument(*span, role), spans, st.sampled_from("xy")), max_size=2)
any_events = st.lists(
    st.builds(
        Event,
        st.sampled_from("ABC"),
        spans.map(lambda span: Span(*span)),
        arguments.map(tuple),
        status=st.sampled_from([None, "actual", "negated"]),
    ),
    max_size=6,
)


@given(any_events, any_events)
def test_each_item_is_in_one_outcome_and_they_add_up_to_the_scores(gold, predicted):
    scores = Scores.of(gold, predicted)
    for subject, row in zip(Subject, ("classification", "argument_classification", "status"), strict=True):
        own = [each for each in outcomes(gold, predicted) if each.subject is subject]
        wanted, found = [item for each in own for item in each.gold], [item for each in own for item in each.predicted]
        assert len(set(wanted)) == len(wanted) == scores.row(row).gold
        assert len(set(found)) == len(found) == scores.row(row).predicted
        assert sum(each.kind is Kind.CORRECT for each in own) == scores.row(row).correct
