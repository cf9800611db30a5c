"""A vocabulary whose order says nothing of the training text."""

from collections.abc import Iterable
from typing import Any

from allennlp.data import Instance, Vocabulary
from overrides import overrides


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
            vocab.add_tokens_to_namespace(sorted(counted.get_token_to_index_vocabulary(namespace)), namespace)
        return vocab
