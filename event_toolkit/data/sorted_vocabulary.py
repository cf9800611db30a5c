"""A vocabulary that holds no long number, and whose order says nothing of the training text."""

from collections.abc import Iterable
from typing import Any

from allennlp.data import Instance, Vocabulary
from overrides import overrides

from event_toolkit.text.features.feature import number_shape


@Vocabulary.register("sorted", constructor="from_instances")
class SortedVocabulary(Vocabulary):
    """AllenNLP orders words by count and then by first sight, which spells out a text's rare words in order."""

    @classmethod
    @overrides(check_signature=False)
    def from_instances(cls, instances: Iterable[Instance], directory: str | None = None, **kwargs: Any) -> Vocabulary:  # type: ignore[override]
        """The tokens of the vocabulary or archive `directory`, if any, keep their ids, and new ones follow."""
        counted = Vocabulary.from_instances(instances, **kwargs)
        names = ("non_padded_namespaces", "padding_token", "oov_token")
        settings = {name: kwargs[name] for name in names if name in kwargs}
        vocab = Vocabulary.from_files(directory) if directory else Vocabulary(**settings)
        for namespace in sorted(counted.get_namespaces()):
            tokens = sorted(counted.get_token_to_index_vocabulary(namespace))
            if counted.is_padded(namespace):  # stock indexers count numbers as written; labels are no text
                tokens = [token for token in tokens if token == number_shape(token)]
            vocab.add_tokens_to_namespace(tokens, namespace)
        return vocab
