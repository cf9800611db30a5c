from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities, precision_recall_fscore_support

from event_toolkit.documents import Argument, Event, Span
from event_toolkit.scoring.counts import Counts, Scores

tags = st.sampled_from(["O", "O", "B-a", "I-a", "B-b", "I-b"])
spans = st.sets(st.tuples(st.integers(0, 8), st.integers(1, 4)).map(lambda pair: (pair[0], sum(pair))), max_size=4)


def event(type, start, end, *arguments):
    links = tuple(Argument(place, place + 1, "x", role) for role, place in arguments)
    return Event(type, Span(start, end, "x" * (end - start)), links)


def events_of(sequence):
    return [event(type, first, last + 1) for type, first, last in get_entities(sequence)]


@given(st.lists(st.lists(st.tuples(tags, tags), min_size=1, max_size=8), min_size=1, max_size=4))
def test_classification_agrees_with_seqeval(sentences):
    gold, predicted = ([[pair[side] for pair in sentence] for sentence in sentences] for side in (0, 1))
    scores = Scores.total(map(Scores.of, map(events_of, gold), map(events_of, predicted)))

    def figures(counts):
        return pytest.approx((counts.precision, counts.recall, counts.f1, counts.gold))

    assert precision_recall_fscore_support(gold, predicted, average="micro", zero_division=0) == figures(
        scores.classification
    )
    by_type = zip(*precision_recall_fscore_support(gold, predicted, zero_division=0), strict=True)
    assert list(by_type) == [figures(scores.by_type[type]) for type in sorted(scores.by_type)]


def test_triggers_count_as_a_set_and_a_span_may_have_two_types():
    gold = [event("a", 0, 2), event("a", 0, 2), event("b", 0, 2)]
    assert Scores.of(gold, [event("a", 0, 2), event("c", 4, 5)]).rows() == {
        "identification": Counts(1, 2, 1),
        "classification": Counts(1, 2, 2),
        "type/a": Counts(1, 1, 1),
        "type/b": Counts(0, 0, 1),
        "type/c": Counts(0, 1, 0),
    }


def test_blanks_at_the_edges_do_not_matter():
    assert Scores.of([Event("a", Span(0, 4, "\nxx "))], [event("a", 1, 3)]).classification.f1 == 1


def test_arguments_with_and_without_their_trigger():
    gold = [event("a", 0, 1, ("who", 5), ("when", 6)), event("a", 2, 3, ("who", 7), ("when", 8))]
    predicted = [event("a", 0, 1, ("who", 5), ("who", 6), ("who", 7), ("who", 8)), event("b", 2, 3, ("who", 7))]
    unanswered = Scores.of([event("a", 0, 1, ("who", 5))], [])
    assert not any("argument" in row for row in unanswered.rows())
    rows = Scores.total([Scores.of(gold, predicted), unanswered]).rows()
    assert {row: counts for row, counts in rows.items() if "argument" in row} == {
        "argument_identification": Counts(4, 5, 5),
        "argument_classification": Counts(2, 5, 5),
        "tied_argument_identification": Counts(2, 5, 5),
        "tied_argument_classification": Counts(1, 5, 5),
    }


def test_roles_add_up_to_argument_classification():
    gold = [event("a", 0, 1, ("who", 5), ("when", 6)), event("b", 2, 3, ("who", 5))]
    scores = Scores.of(gold, [event("a", 0, 1, ("who", 5), ("where", 6))])
    assert scores.by_role == {"who": Counts(1, 1, 2), "when": Counts(0, 0, 1), "where": Counts(0, 1, 0)}
    assert scores.rows()["argument_classification"] == Counts(1, 2, 3)


def test_a_whole_event_needs_its_type_and_exactly_its_roles_and_texts():
    def whole(type, start, **roles):
        arguments = (Argument(start + 5, start + 5 + len(text), text, role) for role, text in roles.items())
        return Event(type, Span(start, start + 1, "x"), tuple(arguments))

    gold = [whole("a", 0, who="甲", what="股"), whole("a", 0, who="乙", what="股"), whole("a", 9, who="乙", what="股")]
    predicted = [
        whole("a", 3, what="股 ", who="甲"),  # right, though at another trigger and other offsets
        whole("a", 0, who="乙"),
        whole("a", 0, who="乙", what="股", when="今天"),
        whole("a", 0, who="股", what="乙"),
        whole("b", 0, who="乙", what="股"),
    ]
    assert Scores.of(gold, predicted).rows()["whole_event"] == Counts(1, 5, 2)


def test_a_status_counts_where_the_trigger_is_right_and_the_gold_has_one():
    def with_statuses(type, *statuses):
        return [replace(event(type, place, place + 1), status=status) for place, status in enumerate(statuses)]

    gold = with_statuses("a", "actual", "negated", None, "possible")
    scores = Scores.of(gold, with_statuses("a", "actual", "actual", "actual") + with_statuses("b", "generic"))
    assert {row: counts for row, counts in scores.rows().items() if "status" in row} == {
        "status": Counts(1, 2, 2),
        "status/actual": Counts(1, 2, 1),
        "status/negated": Counts(0, 0, 1),
    }
    plain = with_statuses("a", None, None)
    assert "status" not in Scores.of(gold, plain).rows() | Scores.of(plain, gold).rows()


def test_rows_that_are_asked_for_are_there_as_zeros():
    rows = Scores().rows(arguments=True, status=True)
    assert rows["argument_classification"] == rows["whole_event"] == rows["status"] == Counts()
    both = [event("a", 0, 1, ("who", 5))]
    assert list(Scores.of(both, both).rows(arguments=False)) == ["identification", "classification", "type/a"]


@given(spans, spans)
def test_partial_overlap_pairs_as_many_spans_as_brute_force(gold, predicted):
    few, many = sorted((gold, predicted), key=len)
    best = max(
        sum(a[0] < b[1] and b[0] < a[1] for a, b in zip(few, order, strict=False)) for order in permutations(many)
    )
    assert Counts.of_overlaps(gold, predicted) == Counts(best, len(predicted), len(gold))
