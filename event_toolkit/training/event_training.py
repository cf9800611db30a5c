"""What `allennlp train` does around the standard trainer."""

from pathlib import Path
from typing import Any

from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.common.util import dump_metrics, is_global_primary
from allennlp.training import GradientDescentTrainer
from allennlp.training.util import evaluate
from overrides import overrides

from event_toolkit.data.event_reader import example_of
from event_toolkit.data.sources import Mixture
from event_toolkit.errors import InputError
from event_toolkit.models.event_detector import EventDetector
from event_toolkit.models.event_metric import FIGURES, from_all_workers
from event_toolkit.scoring.counts import ARGUMENT_ROWS, STATUS_ROWS, TRIGGER_ROWS
from event_toolkit.scoring.tables import print_metrics
from event_toolkit.shipped import archive_path
from event_toolkit.training.allocator import reuse_freed_memory
from event_toolkit.training.data_summary import DataSummary, print_summaries

_STREAMED_SAMPLE = 30_000  # sentences of a streamed corpus that priors are counted on


@TrainModel.register("events", constructor="from_partial_objects")
class EventTraining(TrainModel):
    """Checks the data and shows it to the model first; saves the split; ends with a table of scores."""

    model: EventDetector
    trainer: GradientDescentTrainer

    @classmethod
    @overrides(check_signature=False)
    def from_params(cls, params: Params, *args: Any, **extras: Any) -> "EventTraining":  # type: ignore[override]
        """The vocabulary is `sorted`, unless the config names another type. A resumed run keeps the one it has."""
        if params["model"].get("base", None) and params["dataset_reader"].get("unit", "words") != "characters":
            raise InputError("A base encoder reads characters. To read words, set `unit` and `base: null` in jsonnet.")
        folder = Path(extras["serialization_dir"])
        if any(folder.glob("model_state_*")):
            params["vocabulary"] = {"type": "from_files", "directory": str(folder / "vocabulary")}
        vocabulary, start = params.params.setdefault("vocabulary", {}), params["model"].get("pretrained_file", None)
        if vocabulary.setdefault("type", "sorted") == "sorted" and start:
            vocabulary.setdefault("directory", str(archive_path(start)))
        if start and params["data_loader"].get("background", None) == "general_text":
            params["data_loader"]["background"] = None  # it would teach that the old model's events are none
        return super().from_params(params, *args, **extras)

    @overrides
    def run(self) -> dict[str, Any]:
        if not isinstance(self.model, EventDetector):
            raise InputError(f"`type: 'events'` trains event detectors. Leave it out for {type(self.model).__name__}.")
        loaders: dict[str, Any] = {
            "train": self.trainer.data_loader,
            "dev": self.trainer._validation_data_loader,
            "test": self.evaluation_data_loader,
        }
        loaders = {part: loader for part, loader in loaders.items() if loader is not None}
        if any(isinstance(loader.data_path, Mixture) for part, loader in loaders.items() if part != "train"):
            raise InputError("Without a validation_data_loader, the training sources would join dev and test. Set one.")
        summaries = {part: self._summary(loader, part == "train") for part, loader in loaders.items()}
        self._check({part: str(loader.data_path) for part, loader in loaders.items()}, summaries)
        if "dev" in loaders:
            self._settle_validation_metrics(summaries["dev"])
        if is_global_primary():
            print_summaries(summaries)
            self._save_split(summaries)
        self.model.learn_from(summaries.pop("train").sample)
        reuse_freed_memory()
        metrics = self.trainer.train()
        if "test" in loaders and self.evaluate_on_test:  # here, since each worker holds only its share
            scores = evaluate(self.model, loaders["test"], self.trainer.cuda_device)
            metrics |= {f"test_{name}": value for name, value in scores.items()}
        return metrics

    @overrides
    def finish(self, metrics: dict[str, Any]) -> None:
        if not is_global_primary():
            return
        dump_metrics(str(Path(self.serialization_dir, "metrics.json")), metrics, log=True)
        for part, prefix in (("dev", "best_validation_"), ("test", "test_")):
            if f"{prefix}classification_f1" in metrics:
                print_metrics(f"Scores on {part}, from epoch {metrics['best_epoch'] + 1}", metrics, prefix)

    def _summary(self, loader: Any, keep_sample: bool) -> DataSummary:
        size = 0 if not keep_sample else _STREAMED_SAMPLE if loader.max_instances_in_memory else float("inf")
        own = DataSummary.of(map(example_of, loader.iter_instances()), self.model, size)
        return sum(from_all_workers(own), DataSummary())

    def _check(self, paths: dict[str, str], summaries: dict[str, DataSummary]) -> None:
        train = summaries["train"]
        for part, path in paths.items():
            if not summaries[part].types:
                raise InputError(f"{path}: the {part} data has no events. Is it labelled, and in a format we read?")
        if unknown := sorted(train.unknown_labels):
            raise InputError(
                f"{paths['train']} has labels that the model's vocabulary lacks: {', '.join(unknown)}. "
                "Let training make the vocabulary, or add labels to a trained model with `allennlp adapt`."
            )
        if "dev" in summaries and summaries["dev"].types.isdisjoint(self.model.head.types):
            raise InputError(
                f"{paths['dev']} has none of the event types of {paths['train']}, "
                "so it cannot choose an epoch. Set validation_data_path too."
            )
        if train.needs_sources and not self.model.head.takes_sources:
            raise InputError(
                f"A {type(self.model.head).__name__} cannot learn from weights, soft targets or text that is labelled "
                "for only some types. Use lib.spans or lib.softmax."
            )

    def _settle_validation_metrics(self, dev: DataSummary) -> None:
        """Leave out the metrics of a head that the data gave no labels for, and refuse unknown ones now."""
        decoder, tracker = self.model.decoder(), self.trainer._metric_tracker
        unscored = (() if decoder.arguments else ARGUMENT_ROWS) + (() if decoder.statuses else STATUS_ROWS)
        tracked = [(sign, name) for sign, name in tracker.tracked_metrics if name.rpartition("_")[0] not in unscored]
        rows = {*TRIGGER_ROWS, *ARGUMENT_ROWS, *STATUS_ROWS, *(f"type/{type}" for type in dev.types)}
        known = {"loss", *(f"{row}_{figure}" for row in rows for figure in FIGURES)}
        if unknown := [name for _, name in tracked or tracker.tracked_metrics if name not in known or not tracked]:
            raise InputError(f"This model gives no {unknown[0]} on this data. Set trainer.validation_metric.")
        tracker.tracked_metrics = tracked

    def _save_split(self, summaries: dict[str, DataSummary]) -> None:
        folder = Path(self.serialization_dir, "split")
        folder.mkdir(exist_ok=True)
        for part, summary in summaries.items():
            ids = dict.fromkeys(id for id in summary.document_ids.values() if id is not None)
            (folder / f"{part}.txt").write_text("".join(f"{id}\n" for id in ids), encoding="utf-8")
