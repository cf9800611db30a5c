"""One short line of scores after each epoch."""

from time import perf_counter
from typing import Any

from allennlp.training import GradientDescentTrainer
from allennlp.training.callbacks import TrainerCallback
from overrides import overrides

from event_toolkit.scoring.tables import percent


@TrainerCallback.register("epoch_line")
class EpochLine(TrainerCallback):
    """Also adds `epoch_seconds` to the metrics, which unlike AllenNLP's duration is whole after a recovery."""

    def __init__(self, serialization_dir: str) -> None:
        super().__init__(serialization_dir)
        self._seconds: list[float] = []

    @overrides
    def on_start(self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any) -> None:
        self._started = perf_counter()

    @overrides
    def on_epoch(
        self,
        trainer: GradientDescentTrainer,
        metrics: dict[str, Any],
        epoch: int,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        self._seconds.append(perf_counter() - self._started)
        self._started += self._seconds[-1]
        line = f"epoch {epoch + 1:>2}  {self._seconds[-1]:5.1f} s"
        if "training_loss" in metrics:  # none after a recovery from an epoch's last batch
            line += f"  loss {metrics['training_loss']:.4f}"
        if "validation_classification_f1" in metrics:
            line += f"  dev F1: identification {percent(metrics['validation_identification_f1']):>4}"
            line += f"  classification {percent(metrics['validation_classification_f1']):>4}"
            if "validation_argument_classification_f1" in metrics:
                line += f"  arguments {percent(metrics['validation_argument_classification_f1']):>4}"
            line += "  best" if metrics["best_epoch"] == epoch else ""
        elif "validation_loss" in metrics:
            line += f"  dev loss {metrics['validation_loss']:.4f}"
        if is_primary:
            print(line, flush=True)

    @overrides(check_signature=False)
    def on_end(self, trainer: GradientDescentTrainer, metrics: Any = None, *args: Any, **kwargs: Any) -> None:
        if metrics is not None:
            metrics["epoch_seconds"] = self._seconds

    @overrides
    def state_dict(self) -> dict[str, Any]:
        return {"seconds": self._seconds}

    @overrides
    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._seconds = state_dict["seconds"]
