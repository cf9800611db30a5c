"""Sentences with a teacher's state for each token, as `allennlp distill` stores them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import TensorField
from overrides import overrides

from event_toolkit.data.feature_indexer import FeatureIndexer
from event_toolkit.data.fields import SegmentField
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus
from event_toolkit.formats.files import read_lines
from event_toolkit.text.features.lexical import BASE_FEATURES
from event_toolkit.text.segments import TextPipeline

#: States are stored as bytes, in steps of this size.
STATE_STEP = 1 / 6
PIPELINE = TextPipeline("characters")


@DatasetReader.register("teacher_states")
class StatesReader(DatasetReader):
    """Reads a list of shards. An instance has `tokens`, and `states`, (tokens, size), as they are stored."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs)
        self._indexers: dict[str, Any] = {name: FeatureIndexer(name) for name in BASE_FEATURES}

    @overrides
    def _read(self, file_path: Any) -> Iterator[Instance]:
        for shard in self.shard_iterable(Path(line.text) for line in read_lines(file_path)):
            segments = [each for document in read_corpus(shard) for each in PIPELINE.segments(document)]
            states, lengths = np.load(shard.with_suffix(".npy")), [len(segment.tokens) for segment in segments]
            if sum(lengths) != len(states):
                raise InputError(f"{shard} was cut into other tokens by another release. Delete its folder.")
            for segment, own in zip(segments, torch.from_numpy(states).split(lengths), strict=True):
                yield Instance({"tokens": SegmentField(segment), "states": TensorField(own.clone())})

    @overrides
    def apply_token_indexers(self, instance: Instance) -> None:
        cast(SegmentField, instance["tokens"]).token_indexers = self._indexers
