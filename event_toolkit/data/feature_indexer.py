"""Our features as AllenNLP token indexers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from allennlp.data import TokenIndexer, Vocabulary

from event_toolkit.data.labels import Counter
from event_toolkit.text.features import Ids, feature_named
from event_toolkit.text.features.feature import number_shape
from event_toolkit.text.segments import Segment


@dataclass
class FeatureIndexer(TokenIndexer):
    """A feature depends on the whole sentence, so `SegmentField` calls these methods in place of the stock ones."""

    name: str

    def __post_init__(self) -> None:
        super().__init__()
        feature_named(self.name)  # a wrong name fails before any data is read

    def count(self, segment: Segment, counter: Counter) -> None:
        """Add the segment's values to the counts that a vocabulary is made from."""
        if (feature := feature_named(self.name)).counts_values:
            counts = counter[self.name]
            for value in map(number_shape, feature.values(segment)):
                counts[value] += 1

    def ids(self, segment: Segment, vocab: Vocabulary) -> dict[str, Ids]:
        """The same arrays as in prediction."""
        return feature_named(self.name).ids(segment, vocab.get_token_to_index_vocabulary(self.name))


def count_ids(name: str, segments: Sequence[Segment], vocabulary: Mapping[str, int]) -> Ids:
    """(vocabulary,): how often each id of a feature occurs."""
    ids = [feature_named(name).ids(segment, vocabulary)["tokens"].ravel() for segment in segments]
    return np.bincount(np.concatenate(ids), minlength=len(vocabulary))
