"""`allennlp evaluate`, with predictions that `score` reads."""

from typing import Any

from allennlp.evaluation import Evaluator, SimpleEvaluator
from allennlp.models import Model
from overrides import overrides

from event_toolkit.formats import jsonl
from event_toolkit.formats.files import open_output
from event_toolkit.inference.archive_detector import ArchiveDetector
from event_toolkit.models.event_detector import EventDetector


@Evaluator.register("events")
class EventEvaluator(SimpleEvaluator):
    """Writes a document for each one of the corpus, where AllenNLP writes a line for each batch.

    For another package's model it is AllenNLP's own evaluator.
    """

    @overrides(check_signature=False)
    def __call__(self, model: Model, data_loader: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        if isinstance(model, EventDetector) and (path := kwargs.pop("predictions_output_file", None)):
            detector = ArchiveDetector(model, data_loader.reader)
            with open_output(path) as file:
                jsonl.write(detector.pipe(detector.reader.documents(str(data_loader.data_path))), file)
        return super().__call__(model, data_loader, *args, **kwargs)


Evaluator.default_implementation = "events"
