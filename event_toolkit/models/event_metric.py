"""Span scores as an AllenNLP metric."""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric
from overrides import overrides

from event_toolkit.documents import Document
from event_toolkit.scoring.counts import Scores, counted_events
from event_toolkit.text.decoding import EventDecoder, Found
from event_toolkit.text.examples import Example

FIGURES = ("precision", "recall", "f1", "correct", "predicted", "gold")

T = TypeVar("T")


def from_all_workers(value: T) -> list[T]:
    """Each distributed worker's value. All must call this."""
    if not is_distributed():
        return [value]
    values = [value] * torch.distributed.get_world_size()
    torch.distributed.all_gather_object(values, value)
    return values


class EventMetric(Metric):
    """Scores whole documents against their own character spans, so triggers that tags cannot hold count as missed."""

    def __init__(self) -> None:
        self._documents: dict[UUID, tuple[Document, list[Found]]] = {}

    @overrides(check_signature=False)
    def __call__(self, found: Sequence[list[Found]], examples: Sequence[Example]) -> None:
        for triggers, example in zip(found, examples, strict=True):
            self._documents.setdefault(example.document_key, (example.document, []))[1].extend(triggers)

    def metrics(self, decoder: EventDecoder) -> dict[str, Any]:
        """Over all workers, each of which must call this."""
        documents = self._documents.values()
        own = Scores.total(
            Scores.of(gold.events, counted_events(gold, decoder.events(gold, found))) for gold, found in documents
        )
        scores = Scores.total(from_all_workers(own))
        if not any(from_all_workers(bool(documents))):
            return {}
        rows = scores.rows(arguments=bool(decoder.arguments), status=bool(decoder.statuses))
        return {f"{row}_{figure}": getattr(counts, figure) for row, counts in rows.items() for figure in FIGURES}

    @overrides
    def reset(self) -> None:
        self._documents.clear()
