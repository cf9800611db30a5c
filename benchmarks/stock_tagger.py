"""The paper's model as one would write it on stock AllenNLP: jieba, a TextField and `simple_tagger`."""

import json
from collections.abc import Iterator
from typing import Any

import jieba
import torch
from allennlp.data import DatasetReader, Instance, Token
from allennlp.data.dataset_readers.dataset_utils import bio_tags_to_spans
from allennlp.data.fields import SequenceLabelField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.nn.initializers import Initializer
from allennlp.predictors import Predictor

_INDEXERS = {"tokens": SingleIdTokenIndexer()}


@DatasetReader.register("stock")
class StockReader(DatasetReader):
    def _read(self, file_path: str) -> Iterator[Instance]:
        with open(file_path, encoding="utf-8") as file:
            for record in map(json.loads, file):
                yield self.text_to_instance(record["text"], record["events"])

    def text_to_instance(self, text: str, events: list[dict[str, Any]] | None = None) -> Instance:
        words = [Token(*word) for word in jieba.tokenize(text)]
        instance = Instance({"tokens": TextField(words, _INDEXERS)})
        if events is not None:
            tags = ["O"] * len(words)
            for event in events:
                start, end = event["trigger"]["start"], event["trigger"]["end"]
                places = [place for place, word in enumerate(words) if word.idx < end and start < word.idx_end]
                if all(tags[place] == "O" for place in places):
                    for place in places:
                        tags[place] = f"{'B' if place == places[0] else 'I'}-{event['type']}"
            instance.add_field("tags", SequenceLabelField(tags, instance["tokens"]))
        return instance


@Initializer.register("mostly_outside")
class MostlyOutside(Initializer):
    """With the default output bias it tags everything O for many epochs. O is the commonest tag, so its id is 0."""

    def __call__(self, tensor: torch.Tensor, **kwargs: Any) -> None:
        tensor.data[1:], tensor.data[0] = -6, 0


@Predictor.register("stock")
class StockPredictor(Predictor):
    """Writes only the events, as we do. AllenNLP's own taggers also write every tag's probability, which is slower."""

    def predict_batch_json(self, inputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
        instances = [self._dataset_reader.text_to_instance(record["text"]) for record in inputs]
        outputs = self._model.forward_on_instances(instances)
        for record, instance, output in zip(inputs, instances, outputs, strict=True):
            words = instance["tokens"].tokens
            record["events"] = [
                {"type": type, "trigger": {"start": words[first].idx, "end": words[last].idx_end}}
                for type, (first, last) in bio_tags_to_spans(output["tags"][: len(words)])
            ]
        return inputs

    def predict_json(self, inputs: dict[str, Any]) -> dict[str, Any]:
        return self.predict_batch_json([inputs])[0]
