"""The DatasetReader for every format."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any, cast

from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import Field, MetadataField
from more_itertools import ilen, interleave_evenly
from overrides import overrides

from event_toolkit.data.feature_indexer import FeatureIndexer
from event_toolkit.data.fields import SegmentField, TagsField
from event_toolkit.data.sources import Mixture, Source
from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus
from event_toolkit.formats.chosen_types import with_only_types
from event_toolkit.text.examples import Example, examples_of
from event_toolkit.text.segments import TextPipeline


@DatasetReader.register("events")
class EventReader(DatasetReader):
    """Gives an instance for each sentence, with `tokens`, BIO `tags` and `metadata`, as AllenNLP's taggers expect.

    The tokens are indexed by our `features`, each under its own name, and by any stock `token_indexers`.
    With neither, they have the feature "tokens". The metadata holds the "words" and the `Example`.
    With `partly_labelled`, a corpus is taken to be labelled only for the types that it has.
    """

    def __init__(
        self,
        unit: str = "words",
        segmenter: str = "rjieba",
        user_dictionary: str = "",
        features: list[str] | None = None,
        token_indexers: dict[str, TokenIndexer] | None = None,
        coarse_types: bool = False,
        format: str | None = None,
        encoding: str = "utf-8",
        skip_bad: bool = False,
        partly_labelled: bool = False,
        **kwargs: Any,
    ) -> None:
        # Workers share out whole documents, since a document is the unit that is scored.
        super().__init__(manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs)
        self.pipeline = TextPipeline(unit, segmenter, user_dictionary)
        self.stock_indexers = token_indexers or {}
        names = features or ([] if token_indexers else ["tokens"])
        self.features = [name for name in names if name not in self.stock_indexers]
        self._indexers = {name: FeatureIndexer(name) for name in self.features} | self.stock_indexers
        self._coarse_types, self.format, self.encoding, self.skip_bad = coarse_types, format, encoding, skip_bad
        self._partly_labelled = partly_labelled

    def documents(self, path: str) -> Iterator[Document]:
        """The gold documents of a corpus, as this reader's settings give them."""
        return iter(self._documents(Source(path, format=self.format)))

    @overrides
    def _read(self, file_path: Any) -> Iterator[Instance]:
        mixture = file_path if isinstance(file_path, Mixture) else Mixture(str(file_path), (), interleave=False)
        for source, document in self.shard_iterable(self._mixed(mixture)):
            examples = examples_of(document, self.pipeline, source.weight, source.soft)
            if document.events and not examples:
                raise InputError(f"{document.origin}: this document has events, but no text to find them in.")
            yield from map(self.text_to_instance, examples)

    @overrides(check_signature=False)
    def text_to_instance(self, example: Example) -> Instance:
        tokens = SegmentField(example.segment)
        metadata = MetadataField({"words": example.segment.tokens, "example": example})
        return Instance(_Fields(tokens=tokens, tags=TagsField(example, tokens), metadata=metadata))

    @overrides
    def apply_token_indexers(self, instance: Instance) -> None:
        cast(SegmentField, instance["tokens"]).token_indexers = self._indexers

    def _mixed(self, mixture: Mixture) -> Iterable[tuple[Source, Document]]:
        def passes(source: Source) -> Iterator[tuple[Source, Document]]:
            for number in range(source.repeats):
                documents = self._documents(source)
                if source.shuffle:  # seeded, since all workers must see one order to share it out
                    Random(number).shuffle(documents := list(documents))
                yield from ((source, document) for document in documents)

        sources = list(mixture.sources)
        if all(source.path != mixture.path or source.event_free for source in sources):
            sources.insert(0, Source(mixture.path, format=self.format))
        if mixture.interleave and len(sources) > 1:
            return interleave_evenly(list(map(passes, sources)), [ilen(passes(source)) for source in sources])
        return chain.from_iterable(map(passes, sources))

    def _documents(self, source: Source) -> Iterable[Document]:
        encoding = source.encoding or self.encoding
        documents: Iterable[Document]
        documents = read_corpus(source.path, source.format, encoding, not source.event_free, self.skip_bad)
        if source.event_free:
            documents = (replace(document, id=None, events=[]) for document in documents)
        if self._coarse_types:
            documents = map(Document.with_coarse_types, documents)
        if source.types is not None:
            return with_only_types(documents, source.types, source.path)
        if self._partly_labelled and not source.event_free:
            documents = list(documents)
            types = tuple(sorted({event.type for document in documents for event in document.events}))
            return [replace(each, labelled_types=each.labelled_types or types) for each in documents]
        return documents


def example_of(instance: Instance) -> Example:
    """The example that an instance of this reader was made from."""
    return cast(MetadataField, instance["metadata"])["example"]


class _Fields(dict[str, Field]):
    """Configs and archives of release 0.1.0 sort their batches by "inputs", which is now "tokens"."""

    def __contains__(self, name: object) -> bool:
        return name == "inputs" or super().__contains__(name)

    def __missing__(self, name: str) -> Field:
        if name != "inputs":
            raise KeyError(name)
        return self["tokens"]
