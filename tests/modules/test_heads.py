from itertools import product

import pytest
import torch
from allennlp.data import Vocabulary

from event_toolkit import Document, Event, Span
from event_toolkit.data.labels import STATUSES, TYPES
from event_toolkit.modules.heads.chain_heads import CrfHead
from event_toolkit.modules.heads.head import Gold
from event_toolkit.modules.heads.nugget_head import NuggetHead
from event_toolkit.modules.heads.softmax_head import SoftmaxHead
from event_toolkit.modules.heads.span_head import SpanHead
from event_toolkit.modules.heads.span_scorer import Place, SpanScorer
from event_toolkit.modules.heads.status_head import StatusHead
from event_toolkit.text.examples import examples_of
from event_toolkit.text.segments import TextPipeline

MASK = torch.tensor([[True, True, True], [True, True, False]])


def example(text, *triggers, labelled_types=None, **settings):
    events = [Event(type, Span(start, end, text[start:end]), score=0.7) for start, end, type in triggers]
    return examples_of(Document(text, events, labelled_types=labelled_types), TextPipeline("characters"), **settings)[0]


def test_crf_loss_against_every_allowed_path():
    torch.manual_seed(0)
    head = CrfHead(Vocabulary(tokens_to_add={TYPES: ["a"]}), 4)
    head.transitions.data.normal_()
    scores, tags = torch.randn(2, 3, 3), torch.tensor([[0, 1, 2], [1, 1, 0]])

    def score(row, path):
        return scores[row, range(len(path)), path].sum() + head.transitions[[0, *path[:-1]], path].sum()

    expected = 0
    for row, length in enumerate([3, 2]):
        paths = [list(path) for path in product(range(3), repeat=length) if "02" not in "".join(map(str, (0, *path)))]
        total = torch.stack([score(row, path) for path in paths]).logsumexp(0)
        expected += total - score(row, tags[row, :length].tolist())
    gold = Gold(MASK, [example("他被捕", (1, 3, "a")), example("死伤", (0, 1, "a"), (1, 2, "a"))])
    torch.testing.assert_close(head.loss(scores, gold), expected / 5)


def test_span_loss_is_binary_cross_entropy_over_the_spans_that_exist():
    torch.manual_seed(0)
    scorer = SpanScorer(4, 5, labels=2, max_width=2).eval()
    scores = scorer(torch.randn(2, 3, 5), MASK)
    exists = torch.arange(3)[:, None] + torch.arange(2) < MASK.sum(1)[:, None, None]
    target = torch.zeros_like(scores)
    target[0, 1, 1, 0] = target[1, 0, 0, 1] = 1
    expected = torch.nn.functional.binary_cross_entropy_with_logits(scores[exists], target[exists], reduction="sum")
    too_wide = (0, 0, 2, 0)
    targets = {Place(*place): 1.0 for place in [(0, 1, 1, 0), (1, 0, 0, 1), too_wide]}
    torch.testing.assert_close(scorer.loss(scores, targets, torch.ones(2, 2)), expected)


def test_a_row_scores_its_own_labels_as_it_would_among_all():
    torch.manual_seed(0)
    scorer, hidden = SpanScorer(4, 5, labels=3, max_width=2), torch.randn(2, 3, 5)
    scorer.widths.data.normal_()
    every, own = scorer(hidden, MASK), scorer(hidden, MASK, torch.tensor([[2, 0], [1, 2]]))
    torch.testing.assert_close(own, torch.stack([every[0][..., [2, 0]], every[1][..., [1, 2]]]))


@pytest.mark.parametrize("kind", [SpanHead, SoftmaxHead])
@pytest.mark.parametrize(
    ("examples", "expected"),
    [
        ([example("捕", (0, 1, "a"), soft=True)], 0.7),
        ([example("捕", (0, 1, "a"), weight=3), example("捕")], 0.75),
        ([example("捕", (0, 1, "a")), example("捕", labelled_types=("b",))], 1.0),
        ([example("捕", (0, 1, "a")), example("捕", labelled_types=("a",))], 0.5),
    ],
)
def test_the_best_probability_follows_soft_targets_weights_and_labelled_types(kind, examples, expected):
    head = kind(Vocabulary(tokens_to_add={TYPES: ["a", "b"]}), 4)
    gold = Gold(torch.ones(len(examples), 1, dtype=torch.bool), examples)
    scores = torch.zeros_like(head(torch.zeros(1, 1, 4), gold.mask[:1]), requires_grad=True)
    optimizer = torch.optim.Adam([scores], lr=0.1)
    for _ in range(200):
        optimizer.zero_grad()
        head.loss(scores.expand(len(examples), *scores.shape[1:]), gold).backward()
        optimizer.step()
    probabilities = head.probabilities(scores)[0, 0]
    assert (probabilities[0, 0] if kind is SpanHead else probabilities[1]).item() == pytest.approx(expected, abs=0.02)


def test_a_character_proposes_the_nugget_around_it():
    head = NuggetHead(Vocabulary(tokens_to_add={TYPES: ["a", "b"]}), 4, max_width=3)
    # The nuggets are none, then (width, place): (1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2). The types follow.
    scores = torch.zeros(1, 6, 9)
    scores[0, range(6), [0, 0, 5, 0, 1, 2]] = 20
    scores[0, range(6), [7, 7, 8, 7, 7, 7]] = 20
    proposals = head.decoder().propose(head.probabilities(scores).numpy(), torch.ones(1, 6).bool().numpy(), [])
    # The last character's nugget would run past the end.
    assert sorted((each.first, each.last, each.label) for each in proposals) == [(1, 3, 1), (4, 4, 0)]
    assert head._labels(example("他被逮捕", (1, 4, "b"))) == [(0, -100), (4, 1), (5, 1), (6, 1)]


def test_an_unlikely_second_type_takes_nothing_from_the_status_loss():
    head, encoded = StatusHead(Vocabulary(tokens_to_add={STATUSES: ["actual", "negated"]}), 4), torch.randn(1, 3, 4)
    events = [Event(type, Span(0, 2, "离开"), score=score, status="actual") for type, score in [("a", 0.9), ("b", 0.1)]]
    alone, both = (
        head.loss(encoded, Gold(MASK[:1], examples_of(Document("离开了", each), TextPipeline("characters"), soft=True)))
        for each in (events[:1], events)
    )
    assert alone == both > 0
