"""Training data from several sources, in memory or streamed."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from allennlp.data import DataLoader, DatasetReader
from allennlp.data.data_loaders import MultiProcessDataLoader, TensorDict
from allennlp.data.samplers import BatchSampler
from more_itertools import chunked, ilen

from event_toolkit.data.repeating_sampler import RepeatingBucketSampler
from event_toolkit.data.sources import Mixture, Source


@DataLoader.register("training")
class TrainingLoader(MultiProcessDataLoader):
    """The reader serves dev and test too, so the sources beside the main corpus are named here.

    It has a length even when it streams (`max_instances_in_memory`), which a learning rate schedule needs.
    """

    batch_size: int | None
    batch_sampler: BatchSampler | None
    batches_per_epoch: int | None
    max_instances_in_memory: int | None

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        sources: list[Source] | None = None,
        event_free_text: str | None = None,
        **kwargs: Any,
    ) -> None:
        others = [*(sources or ()), *([Source(event_free_text, event_free=True)] if event_free_text else ())]
        streams = kwargs.get("max_instances_in_memory") is not None
        path: Any = Mixture(data_path, tuple(others), streams) if others else data_path
        super().__init__(reader, path, **kwargs)
        self._passes = 1
        if streams and isinstance(self.batch_sampler, RepeatingBucketSampler):
            # The sampler sees only a part at a time, so the repeating is done here.
            self._passes, self.batch_sampler.min_batches = self.batch_sampler.passes(self._size), 0

    def __len__(self) -> int:
        if self.max_instances_in_memory is None or self.batches_per_epoch is not None:
            return super().__len__()
        if self.batch_sampler is None:
            return -(-self._size // (self.batch_size or 1))
        parts: Any = chunked(range(self._size), self.max_instances_in_memory)  # a sampler needs only their lengths
        return self._passes * sum(map(self.batch_sampler.get_num_batches, parts))

    def _iter_batches(self) -> Iterator[TensorDict]:
        for _ in range(self._passes):
            yield from super()._iter_batches()

    @cached_property
    def _size(self) -> int:
        return ilen(self.iter_instances())
