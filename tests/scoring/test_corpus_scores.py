import weakref
from dataclasses import astuple, replace

import pytest

from event_toolkit.documents import Document, Event, Span, Unlabelled
from event_toolkit.errors import InputError
from event_toolkit.scoring.corpus_scores import score
from event_toolkit.scoring.counts import Counts, Scores
from event_toolkit.scoring.significance import confidence_interval


def document(id, *types, text="辞职"):
    return Document(text, [Event(type, Span(0, 2, text[:2])) for type in types], id)


@pytest.mark.parametrize(
    "ids, types", [((1, 2, 3), "abc"), (("1", "3", "2"), "acb"), ((7, 8, 9), "abc"), ((1, None, 2), "abc")]
)
def test_documents_pair_by_id_or_else_by_position(ids, types):
    assert score(map(document, (1, 2, 3), "abc"), map(document, ids, types)).classification == Counts(3, 3, 3)


def test_types_that_the_gold_was_not_labelled_for_are_not_counted():
    gold = [replace(document(1, "a"), labelled_types=("a", "b")), document(2)]
    predicted = [document(1, "a", "b", "c"), document(2, "c")]
    expected = {"a": Counts(1, 1, 1), "b": Counts(0, 1, 0), "c": Counts(0, 1, 0)}
    assert score(gold, predicted).by_type == Scores.of_documents(gold, predicted).by_type == expected


def test_an_interval_is_that_of_every_documents_counts():
    gold = [document(id, *"ab"[: id % 3]) for id in range(40)]
    predicted = [document(id, *"ba"[: id % 4]) for id in range(40)]
    each = [
        astuple(Scores.of(one.events, other.events).row("type/b")) for one, other in zip(gold, predicted, strict=True)
    ]
    assert score(gold, predicted).interval("type/b") == confidence_interval(each)


def test_documents_in_one_order_are_not_kept():
    class Tracked(Document):
        __hash__ = object.__hash__

    alive = weakref.WeakSet()

    def stream():
        for id in range(50):
            alive.add(one := Tracked("辞职", document(id, "a").events, id))
            assert len(alive) < 10
            yield one

    assert score(stream(), stream()).documents == 50


@pytest.mark.parametrize(
    "gold, predicted, match, message",
    [
        ([document(1, "a")], [document(1, text="结婚")], "exact", "the document that starts '结婚': the text is not"),
        ([document(None, "a")] * 3, [document(None)] * 2, "exact", "3 documents are gold, and 2 predicted"),
        ([document(1)], [document(1, "a")], "exact", "no events"),
        ([document(1, "a")], [Document("辞职", Unlabelled(), 1)], "exact", "unlabelled"),
        ([document(1, "a")], [document(1)], "overlap", "exact, partial"),
    ],
)
def test_mistakes(gold, predicted, match, message):
    with pytest.raises(InputError, match=message):
        score(gold, predicted, match)
