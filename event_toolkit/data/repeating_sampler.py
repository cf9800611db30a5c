"""Batches for corpora of any size."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any

from allennlp.data import Instance
from allennlp.data.samplers import BatchSampler, BucketBatchSampler
from overrides import overrides


@BatchSampler.register("repeating_bucket")
class RepeatingBucketSampler(BucketBatchSampler):
    """An epoch passes over a small corpus as often as it takes to give `min_batches` batches.

    A network needs some hundreds of steps whatever the corpus, so one number of epochs then suits every size.
    """

    def __init__(self, min_batches: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.min_batches = min_batches

    @overrides
    def get_batch_indices(self, instances: Sequence[Instance]) -> Iterable[list[int]]:
        for _ in range(self.passes(len(instances))):
            yield from super().get_batch_indices(instances)

    @overrides
    def get_num_batches(self, instances: Sequence[Instance]) -> int:
        return self.passes(len(instances)) * super().get_num_batches(instances)

    def passes(self, corpus_size: int) -> int:
        """How often an epoch passes over so many instances."""
        return max(1, ceil(self.min_batches / max(1, ceil(corpus_size / self.batch_size))))
