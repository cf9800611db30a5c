"""Our detector behind AllenNLP's Predictor interface."""

from dataclasses import replace
from functools import cached_property

from allennlp.common.util import JsonDict
from allennlp.data import Instance
from allennlp.predictors import Predictor
from overrides import overrides

from event_toolkit.data.event_reader import EventReader, example_of
from event_toolkit.formats import jsonl
from event_toolkit.formats.records import record_line
from event_toolkit.inference.archive_detector import ArchiveDetector
from event_toolkit.inference.detector import Detector
from event_toolkit.models.event_detector import EventDetector


@Predictor.register("events")
class EventPredictor(Predictor):
    """Takes and gives documents as JSON objects."""

    _model: EventDetector
    _dataset_reader: EventReader

    @cached_property
    def _detector(self) -> Detector:
        return ArchiveDetector(self._model, self._dataset_reader)

    def predict(self, text: str) -> JsonDict:
        """The document of one text, with its events."""
        return self._detector(text).to_dict()

    @overrides
    def predict_instance(self, instance: Instance) -> JsonDict:
        """The instance's document, with the events of its own sentence alone."""
        example = example_of(instance)
        region = example.segment.span
        events = self._detector(replace(example.document, text_regions=[region])).events
        return replace(example.document, events=events).to_dict()

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return list(map(self.predict_instance, instances))

    @overrides
    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self._detector(jsonl.parse_unlabelled(inputs)).to_dict()

    @overrides
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return [document.to_dict() for document in self._detector.pipe(map(jsonl.parse_unlabelled, inputs))]

    @overrides
    def dump_line(self, outputs: JsonDict) -> str:
        return record_line(outputs)
