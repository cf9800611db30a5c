from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities

from event_toolkit import Argument, Document, Event, Span
from event_toolkit.inference.detector import Detector
from event_toolkit.modules.errata import Errata
from event_toolkit.text.decoding import ChainDecoder, EventDecoder, SpanDecoder, TagDecoder
from event_toolkit.text.decoding.argument_decoder import split_events
from event_toolkit.text.examples import Fit, TokenArgument, count_fits, examples_of
from event_toolkit.text.features import Featuriser
from event_toolkit.text.segments import TextPipeline
from event_toolkit.text.tags import tag_ids, tagged_spans, tags_of

TYPES = ["a", "b"]
TAGS = ["O", "B-a", "I-a", "B-b", "I-b"]


def labelled(text, *triggers):
    spans = [(Span(text.index(word), text.index(word) + len(word), word), type) for word, type in triggers]
    return Document(text, [Event(type, span) for span, type in spans])


def decoded(triggers, probabilities, document, segment, **settings):
    decoder, mask = EventDecoder(TYPES, triggers, **settings), np.ones((1, len(probabilities)), bool)
    (found,) = decoder.find(None, {"triggers": probabilities[None]}, mask, [segment])
    return [(event.trigger.text, event.type) for event in decoder.events(document, found)]


@given(st.lists(st.sampled_from(TAGS), min_size=1, max_size=12))
def test_tags_give_seqevals_spans(tags):
    ids = np.array([tag_ids(tags, {"a": 0, "b": 1})])
    assert [(TYPES[type], first, last) for _, first, last, type in tagged_spans(ids)] == get_entities(tags)


def test_two_words_are_b_then_i_and_come_back_as_one_span():
    document = labelled("他递交 辞呈", ("递交 辞呈", "b"))
    (example,) = examples_of(document, TextPipeline())
    assert tags_of(example) == ["O", "B-b", "I-b"]
    assert decoded(TagDecoder(), np.eye(5)[[0, 3, 4]], document, example.segment) == [("递交 辞呈", "b")]


def test_triggers_that_tags_cannot_hold_are_counted_by_cause():
    document = labelled(
        "他被烧伤。公司收购了它。走", ("烧", "a"), ("伤", "b"), ("收购", "a"), ("收购", "b"), ("。走", "a")
    )
    fits = count_fits(document, examples_of(document, TextPipeline()))
    assert fits == {Fit.INSIDE_WORD: 2, Fit.EXACT: 1, Fit.OVERLAP: 1, Fit.NO_SENTENCE: 1}


def test_arguments_are_placed_only_in_their_triggers_sentence():
    arguments = (Argument(0, 1, "他", "Far"), Argument(3, 5, "警方", "Agent"))
    document = Document("他跑。警方逮捕", [Event("a", Span(5, 7, "逮捕"), arguments)])
    _, example = examples_of(document, TextPipeline("characters"))
    assert list(example.arguments.values()) == [[[(0, 1, "Agent", 1.0)]]]


def test_spans_overlap_only_across_types():
    document = Document("烧伤了")
    (segment,) = TextPipeline("characters").segments(document)
    probabilities = np.zeros((3, 2, 2), np.float32)
    probabilities[0, 1] = 0.9, 0.6
    probabilities[1, 0] = 0.8, 0.7
    probabilities[2, 1] = 0.99  # past the end
    found = decoded(SpanDecoder(threshold=0.5), probabilities, document, segment)
    assert found == [("烧伤", "a"), ("伤", "b")]
    taught = decoded(SpanDecoder(threshold=0.85).with_floor(0.1), probabilities, document, segment)
    assert taught == [("烧伤", "a"), ("烧伤", "b"), ("伤", "a"), ("伤", "b")]


@pytest.mark.parametrize("normalise_steps", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_chain_decoder_against_every_path(seed, normalise_steps):
    random = np.random.default_rng(seed)
    transitions, probabilities = random.random((3, 3)), random.random((3, 4, 3)).astype(np.float32)
    transitions[0, 2] = 0
    lengths = [4, 1, 3]
    decoder = ChainDecoder(transitions=transitions.tolist(), normalise_steps=normalise_steps)
    tags, marginals = decoder.best_tags_and_marginals(probabilities, np.arange(4) < np.array(lengths)[:, None])

    for row, length in enumerate(lengths):
        weights = {}
        for path in product(range(3), repeat=length):
            steps = transitions[[0, *path[:-1]]] * probabilities[row, :length]
            weights[path] = np.prod(steps[range(length), path] / (steps.sum(1) if normalise_steps else 1))
        assert tuple(tags[row, :length]) == max(weights, key=weights.get)
        for step, tag in product(range(length), range(3)):
            share = sum(weight for path, weight in weights.items() if path[step] == tag) / sum(weights.values())
            assert marginals[row, step, tag] == pytest.approx(share, abs=1e-6)


@given(st.integers(0, 5), st.integers(1, 3), st.integers(0, 3))
def test_a_trigger_is_found_at_any_offset_from_the_first_to_the_last(before, width, after):
    tags = np.eye(5)[[0] * before + [1] + [2] * (width - 1) + [0] * after]

    def stub(stage, inputs):
        return {"triggers": tags[None]}

    detector = Detector(TextPipeline("characters"), Featuriser({}), stub, EventDecoder(TYPES, TagDecoder()))
    events = detector("𠮷" * before + "爆" * width + "了" * after).events
    assert events == [Event("a", Span(before, before + width, "爆" * width), score=1.0)]


def test_errata_trim_a_word_to_the_trigger_that_it_most_often_held():
    documents = [labelled("他生于上海", ("生", "a"))] * 2 + [labelled("他生于上海", ("生于", "a"))]
    documents += [labelled("他被烧伤", ("烧伤", "b"))] * 2 + [labelled("他被烧伤", ("伤", "b"))]
    errata = Errata()
    errata.learn_from([example for each in documents for example in examples_of(each, TextPipeline())])
    assert errata.entries == {"生于": (0, 1)}
    document = Document("她生於北京")
    (segment,) = TextPipeline().segments(document)
    assert decoded(TagDecoder(), np.eye(5)[[0, 1, 0]], document, segment) == [("生於", "a")]
    assert decoded(TagDecoder(), np.eye(5)[[0, 1, 0]], document, segment, errata=errata.entries) == [("生", "a")]


@pytest.mark.parametrize(("consistent", "types"), [(False, "abba"), (True, "bbba")])
def test_consistent_types_give_a_word_the_type_with_the_most_score(consistent, types):
    document = Document("打,打,打,死")
    (segment,) = TextPipeline("characters").segments(document)
    probabilities = np.zeros((7, 1, 2), np.float32)
    probabilities[[0, 2, 4, 6], 0, [0, 1, 1, 0]] = 0.9, 0.6, 0.6, 0.7
    found = decoded(SpanDecoder(0.5), probabilities, document, segment, consistent_types=consistent)
    assert found == list(zip("打打打死", types, strict=True))


@pytest.mark.parametrize(
    ("roles", "linked", "events"),
    [
        ("", [], [[]]),
        ("PP", [(0, 1)], [[0, 1]]),
        ("PN", [], [[0, 1]]),
        ("TPPNN", [(0, 1), (0, 2)], [[0, 1, 3], [0, 2, 4]]),
        ("PPT", [(1, 2)], [[0], [1, 2]]),
    ],
)
def test_arguments_are_shared_out_among_events(roles, linked, events):
    links = np.zeros((5, 5), np.float32)
    for one, other in linked:
        links[one, other] = links[other, one] = 0.9
    found = split_events([TokenArgument(place, place, role, 1.0) for place, role in enumerate(roles)], links)
    assert [sorted(argument.first for argument in event) for event in found] == events
