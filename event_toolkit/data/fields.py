"""The fields of an instance: AllenNLP's own kinds, made from a segment and its gold."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from allennlp.data import Token, Vocabulary
from allennlp.data.fields import SequenceLabelField, TextField
from allennlp.data.fields.text_field import TextFieldTensors
from overrides import overrides

from event_toolkit.data.feature_indexer import FeatureIndexer
from event_toolkit.data.labels import Counter, count_labels
from event_toolkit.formats.bio_tags import OUTSIDE
from event_toolkit.text.examples import Example
from event_toolkit.text.features import Ids
from event_toolkit.text.features.featuriser import padded
from event_toolkit.text.segments import Segment
from event_toolkit.text.tags import tags_of


class _Tokens(Sequence[Token]):
    """A segment's tokens as AllenNLP's, made only if something reads them: they cost more than all our features."""

    def __init__(self, segment: Segment) -> None:
        self._segment = segment

    @cached_property
    def _tokens(self) -> list[Token]:
        return [Token(text, *self._segment.offsets(place, place)) for place, text in enumerate(self._segment.tokens)]

    def __getitem__(self, index: Any) -> Any:
        return self._tokens[index]

    def __len__(self) -> int:
        return len(self._segment.tokens)


class SegmentField(TextField):
    """A TextField whose indexers may be our features too. Those are padded for a whole batch in one step."""

    __slots__ = ["_feature_ids", "segment"]

    def __init__(self, segment: Segment) -> None:
        super().__init__([])
        self.segment, self.tokens = segment, _Tokens(segment)  # type: ignore[assignment]
        self._feature_ids: dict[str, dict[str, Ids]] = {}

    @overrides
    def count_vocab_items(self, counter: Counter) -> None:
        for indexer in self._features().values():
            indexer.count(self.segment, counter)
        self._stock().count_vocab_items(counter)

    @overrides
    def index(self, vocab: Vocabulary) -> None:
        self._feature_ids = {name: indexer.ids(self.segment, vocab) for name, indexer in self._features().items()}
        stock = self._stock()
        stock.index(vocab)
        self._indexed_tokens = stock._indexed_tokens

    @overrides
    def get_padding_lengths(self) -> dict[str, int]:
        return self._stock().get_padding_lengths() if self._indexed_tokens else {}

    @overrides(check_signature=False)
    def as_tensor(self, padding_lengths: dict[str, int]) -> dict[str, Any]:
        stock = self._stock().as_tensor(padding_lengths) if self._indexed_tokens else {}
        return {**stock, **self._feature_ids}

    @overrides(check_signature=False)
    def batch_tensors(self, tensor_list: list[dict[str, Any]]) -> TextFieldTensors:
        batch = super().batch_tensors([{name: row[name] for name in self._indexed_tokens or ()} for row in tensor_list])
        for name in self._feature_ids:
            arrays = padded([row[name] for row in tensor_list])
            batch[name] = {argument: torch.from_numpy(array) for argument, array in arrays.items()}
        return batch

    @overrides(check_signature=False)
    def duplicate(self) -> "SegmentField":
        copy = SegmentField(self.segment)
        copy._token_indexers, copy._indexed_tokens = self._token_indexers, self._indexed_tokens
        copy._feature_ids = self._feature_ids
        return copy

    def _features(self) -> dict[str, FeatureIndexer]:
        return {name: each for name, each in self.token_indexers.items() if isinstance(each, FeatureIndexer)}

    def _stock(self) -> TextField:
        """This field as the stock indexers see it."""
        indexers = {name: each for name, each in self.token_indexers.items() if not isinstance(each, FeatureIndexer)}
        field = TextField([], indexers)
        if indexers:
            field.tokens, field._indexed_tokens = list(self.tokens), self._indexed_tokens
        return field


class TagsField(SequenceLabelField):
    """An example's BIO tags. A tag that training never saw is indexed as O; scores do not use tags, and miss it."""

    __slots__ = ["_example"]

    def __init__(self, example: Example, tokens: TextField) -> None:
        super().__init__(tags_of(example), tokens)
        self._example = example

    @overrides
    def count_vocab_items(self, counter: Counter) -> None:
        super().count_vocab_items(counter)
        count_labels(self._example, counter)

    @overrides
    def index(self, vocab: Vocabulary) -> None:
        ids = vocab.get_token_to_index_vocabulary(self._label_namespace)
        outside = ids.get(OUTSIDE, 0)
        self._indexed_labels = [ids.get(tag, outside) for tag in self.labels]  # type: ignore[arg-type, assignment]
