"""Training data from several sources, in memory or streamed."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from allennlp.common.util import is_distributed
from allennlp.data import DataLoader, DatasetReader, Instance
from allennlp.data.data_loaders import MultiProcessDataLoader, TensorDict
from allennlp.data.samplers import BatchSampler
from more_itertools import chunked, ilen

from event_toolkit.data.background import Background, Pool
from event_toolkit.data.event_reader import EventReader, example_of
from event_toolkit.data.repeating_sampler import RepeatingBucketSampler
from event_toolkit.data.sources import Mixture, Source
from event_toolkit.text.examples import examples_of


@DataLoader.register("training")
class TrainingLoader(MultiProcessDataLoader):
    """The reader serves dev and test too, so the sources beside the main corpus are named here.

    It has a length even when it streams (`max_instances_in_memory`), which a learning rate schedule needs.
    A `background` depends on the whole corpus, so it applies only where one process holds that in memory.
    """

    reader: EventReader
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
        background: Background | None = None,
        **kwargs: Any,
    ) -> None:
        others = [*(sources or ()), *([Source(event_free_text, event_free=True)] if event_free_text else ())]
        streams = kwargs.get("max_instances_in_memory") is not None
        path: Any = Mixture(data_path, tuple(others), streams) if others else data_path
        super().__init__(reader, path, **kwargs)
        self.pool = Pool()
        if background and isinstance(reader, EventReader) and not streams and not is_distributed():
            self.pool = background.pool(list(map(example_of, self.iter_instances())))
        self._drawn: dict[int, Instance] = {}
        self._passes = 1
        if isinstance(self.batch_sampler, RepeatingBucketSampler):
            # The sampler sees only a part of a stream, and one draw from the pool, so the repeating is done here.
            self._passes, self.batch_sampler.min_batches = self.batch_sampler.passes(self._size), 0

    def __len__(self) -> int:
        if self.batches_per_epoch is not None:
            return self.batches_per_epoch
        if self.batch_sampler is None:
            return -(-self._size // (self.batch_size or 1))
        parts: Any = chunked(range(self._size), self.max_instances_in_memory)  # a sampler needs only their lengths
        return self._passes * sum(map(self.batch_sampler.get_num_batches, parts))

    def _iter_batches(self) -> Iterator[TensorDict]:
        for _ in range(self._passes):
            yield from super()._iter_batches()

    def _instances_to_batches(self, instance_iterator: Iterable[Instance], move_to_device: Any) -> Iterator[TensorDict]:
        drawn = map(self._background_instance, random.sample(range(len(self.pool.sentences)), self.pool.per_pass))
        return super()._instances_to_batches(chain(instance_iterator, drawn), move_to_device)

    def _background_instance(self, number: int) -> Instance:
        if number not in self._drawn:
            example, *_ = examples_of(self.pool.sentences[number], self.reader.pipeline, soft=True)
            self._drawn[number] = self.reader.text_to_instance(example)
        return self._drawn[number]

    @cached_property
    def _size(self) -> int:
        """The sentences of one pass."""
        return ilen(self.iter_instances()) + self.pool.per_pass
