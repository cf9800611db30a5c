"""The arguments of each trigger, as spans with roles."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder
from overrides import overrides
from torch.nn.functional import binary_cross_entropy_with_logits, embedding

from event_toolkit.data.labels import ARGUMENT_WIDTHS, ROLES, TYPES, roles_by_type, widest
from event_toolkit.modules.encoders.chain import EncoderChain
from event_toolkit.modules.heads.head import ArgumentHead, Gold, Tensors
from event_toolkit.modules.heads.span_scorer import Place, SpanScorer
from event_toolkit.modules.learner import Learner
from event_toolkit.modules.precision import training_precision
from event_toolkit.text.decoding import ArgumentDecoder, RoleSpanDecoder
from event_toolkit.text.examples import Example, TokenArgument

_REACH = 24  # tokens further from the trigger share one distance
_LINK_SIZE = 32
_MIN_PROBABILITY = 0.2  # a teacher's less likely triggers would cost more time than they teach


class _GoldTrigger(NamedTuple):
    row: int
    first: int
    last: int
    type_id: int
    weight: float
    #: The arguments of each of its events.
    events: list[list[TokenArgument]]


@ArgumentHead.register("spans")
class SpanArgumentHead(ArgumentHead, Learner):
    """Reads the sentence again for each trigger, with a sigmoid on each span for each role of the trigger's type.

    `max_width` is by default the widest argument in training, and `weight` scales the loss. With `split_events`
    it also learns which arguments belong together, so that events that share a trigger are told apart.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        encoders: list[Lazy[Seq2SeqEncoder]],
        size: int = 128,
        max_width: int | None = None,
        threshold: float = 0.5,
        weight: float = 0.2,
        dropout: float = 0.0,
        split_events: bool = False,
    ) -> None:
        super().__init__()
        self._type_ids, role_ids = (dict(vocab.get_token_to_index_vocabulary(name)) for name in (TYPES, ROLES))
        self._roles = roles_by_type(vocab)
        self._threshold, self._weight = threshold, weight
        self.max_width = max_width or widest(vocab, ARGUMENT_WIDTHS, at_least=24, at_most=100)
        #: (types, slots): the role id in each of a type's slots, or -1 past its last role.
        self.slots: torch.Tensor
        slots = [torch.tensor([role_ids[role] for role in roles], dtype=torch.long) for roles in self._roles]
        self.register_buffer("slots", torch.nn.utils.rnn.pad_sequence(slots, True, -1), persistent=False)

        self.tokens, self.trigger = torch.nn.Linear(input_dim, size), torch.nn.Linear(input_dim, size)
        self.types = torch.nn.Parameter(0.3 * torch.randn(len(self._type_ids), size))
        self.distances = torch.nn.Parameter(0.3 * torch.randn(2 * _REACH + 1, size))
        self.encoder = EncoderChain(size, encoders)
        self.dropout = InputVariationalDropout(dropout)
        self.scorer = SpanScorer(self.encoder.get_output_dim() + size, size, len(role_ids), self.max_width)
        self.links = torch.nn.Linear(size, 2 * _LINK_SIZE) if split_events else None

    @overrides
    def learn_from(self, examples: Sequence[Example]) -> None:
        triggers, slots = self._gold_triggers(examples), self.slots.tolist()
        places = [
            each._replace(label=slots[triggers[each.row].type_id][each.label]) for each in self._targets(triggers)
        ]
        self.scorer.start_at_prior(places, max(1, sum(len(examples[each.row].segment.tokens) for each in triggers)))

    def forward(self, states: torch.Tensor, mask: torch.Tensor, triggers: torch.Tensor) -> Tensors:
        """The logits of "roles", (triggers, first token, width - 1, slots), and "links", (triggers, tokens, tokens)."""
        firsts, lasts, types = triggers.unbind(1)
        places = torch.arange(mask.size(1), device=mask.device)
        distances = (places - firsts[:, None]).clamp(-_REACH, 0) + (places - lasts[:, None]).clamp(0, _REACH)
        first_states = states.gather(1, firsts[:, None, None].expand(-1, 1, states.size(2)))  # (triggers, 1, dim)
        with training_precision(self):
            tokens = self.tokens(states)
        trigger = self.trigger(first_states) + embedding(types, self.types)[:, None]  # (triggers, 1, size)
        marked = tokens.to(states.dtype) + trigger + embedding(distances + _REACH, self.distances)
        encoded = torch.cat([self.encoder(marked, mask), marked], dim=2)
        hidden = self.scorer.hidden(self.dropout(encoded) if self.training else encoded)  # (triggers, tokens, size)
        logits = {"roles": self.scorer(hidden, mask, self.slots[types].clamp_min(0))}
        if self.links:
            queries, keys = self.links(hidden).chunk(2, dim=2)
            one_way = queries @ keys.transpose(1, 2) / _LINK_SIZE**0.5
            logits["links"] = one_way + one_way.transpose(1, 2)
        return logits

    @overrides
    def outputs(self, states: torch.Tensor, mask: torch.Tensor, triggers: torch.Tensor) -> Tensors:
        return {name: self.scorer.probabilities(logits) for name, logits in self(states, mask, triggers).items()}

    @overrides
    def loss(self, encoded: torch.Tensor, gold: Gold) -> torch.Tensor:
        # A batch without triggers must still reach every parameter, or distributed workers wait for it.
        triggers = self._gold_triggers(gold.examples) or [_GoldTrigger(0, 0, 0, 0, 0.0, [])]
        places = torch.tensor([trigger[:4] for trigger in triggers], device=encoded.device)
        rows, types = places[:, 0], places[:, 3]
        logits = self(encoded.index_select(0, rows), gold.mask[rows], places[:, 1:])
        weights = encoded.new_tensor([trigger.weight for trigger in triggers])
        loss = self.scorer.loss(logits["roles"], self._targets(triggers), weights[:, None] * (self.slots[types] >= 0))
        if self.links:
            pairs = torch.tensor(_linked_pairs(triggers), dtype=torch.long, device=encoded.device).view(-1, 4)
            own, one, other, is_linked = pairs.unbind(1)
            scores = logits["links"][own, one, other]
            loss = loss + binary_cross_entropy_with_logits(scores, is_linked.to(scores), weights[own], reduction="sum")
        return self._weight * loss / gold.mask.sum()

    @overrides
    def decoder(self) -> ArgumentDecoder:
        return RoleSpanDecoder(self._roles, self._threshold)

    def _gold_triggers(self, examples: Sequence[Example]) -> list[_GoldTrigger]:
        return [
            _GoldTrigger(
                row, first, last, self._type_ids[trigger.type], example.weight * probability, example.arguments[trigger]
            )
            for row, example in enumerate(examples)
            for first, last, trigger, _ in example.spans
            if trigger.type in self._type_ids and (probability := example.probability(trigger)) >= _MIN_PROBABILITY
        ]

    def _targets(self, triggers: list[_GoldTrigger]) -> dict[Place, float]:
        """A place's row is its trigger's index, and its label is a slot."""
        return {
            Place(index, first, last - first, self._roles[trigger.type_id].index(role)): probability
            for index, trigger in enumerate(triggers)
            for event in trigger.events
            for first, last, role, probability in event
            if role in self._roles[trigger.type_id]
        }


def _linked_pairs(triggers: list[_GoldTrigger]) -> list[tuple[int, int, int, bool]]:
    """For each two arguments of a trigger: its index, their first tokens, and whether they share an event."""
    pairs = []
    for index, trigger in enumerate(triggers):
        events = [{argument.first for argument in event if argument.probability > 0.5} for event in trigger.events]
        for one, other in combinations(sorted(set().union(*events)), 2):
            pairs.append((index, one, other, any(one in event and other in event for event in events)))
    return pairs
