"""The student's config, and its training."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from allennlp.common import Params

from event_toolkit.documents import Record
from event_toolkit.errors import InputError
from event_toolkit.experiments.runs import Run
from event_toolkit.experiments.training_run import run_training
from event_toolkit.formats import read_corpus
from event_toolkit.formats.files import open_output, replacing
from event_toolkit.modules.heads.head import Head

_IN_MEMORY = 20_000  # sentences
_CHECKPOINT_BATCHES = 2000  # by count, since distributed workers cannot save by the clock
_GOLD_SHARE = 0.2  # of an epoch's text, unless the gold is more than that by itself
_MAX_REPEATS = 10
_MAX_VOCABULARY = 30_000  # raw text has far more rare words than a small model should hold


def is_base(config: Record) -> bool:
    """Whether a config makes a base encoder, which learns a teacher's states and not its events."""
    return config["model"]["type"] == "base_pretraining"


def check_head(config: Record) -> None:
    """Refuse a student that cannot learn from probabilities."""
    name = config["model"]["head"].get("type", Head.default_implementation)
    if not Head.resolve_class_name(name)[0].takes_sources:
        raise InputError(f"The head {name} cannot learn from a teacher's probabilities. Use lib.spans or lib.softmax.")


def base_config(config: Record, answers: list[Path], folder: Path) -> Record:
    """Train on all the shards but the last, which is dev."""
    parts = {"train_data_path": answers[:-1] or answers, "validation_data_path": answers[-1:]}
    for key, shards in parts.items():
        config[key] = str(folder / f"{key.removesuffix('_data_path')}-shards.txt")
        with open_output(config[key]) as file:
            file.writelines(f"{shard}\n" for shard in shards)
    return _streaming(config)


def detector_config(config: Record, answers: list[Path], folder: Path, train: str | None, dev: str | None) -> Record:
    """Train on the answers as soft targets, mixed with the gold if there is any."""
    joined = folder / "answers.jsonl"
    with replacing(joined) as draft, draft.open("wb") as file:
        for shard in answers:
            file.write(shard.read_bytes())
    sources: list[Record] = [{"path": str(joined), "soft": True, "format": "jsonl", "encoding": "utf-8"}]
    if train:
        reader = config["dataset_reader"]
        gold = read_corpus(train, reader.get("format"), reader.get("encoding", "utf-8"), True, reader.get("skip_bad"))
        raw_size, gold_size = (sum(len(each.text) for each in part) for part in (read_corpus(joined), gold))
        repeats = round(_GOLD_SHARE / (1 - _GOLD_SHARE) * raw_size / max(1, gold_size))
        repeats = min(max(1, repeats), _MAX_REPEATS)
        sources.append({"path": train, "repeats": repeats, "shuffle": True, "format": reader.get("format")})
    config |= {"train_data_path": train or str(joined), "validation_data_path": dev}
    config["data_loader"]["sources"] = [*sources, *config["data_loader"].get("sources", ())]
    config.setdefault("vocabulary", {}).setdefault("max_vocab_size", _MAX_VOCABULARY)
    return _streaming(config)


def train_student(config: Record, folder: Path, packages: Sequence[str]) -> Path:
    """Start, resume or skip the run in `folder`/student, by its content, and copy its archive to `folder`."""
    run = Run("student", config.get("random_seed", 0), folder / "student", config)
    run.claim_folder()
    if not run.is_finished():
        run_training(Params(config).duplicate(), run.folder, recover=run.clear_unless_resumable(), packages=packages)
    with replacing(folder / "model.tar.gz") as draft:
        shutil.copyfile(run.archive, draft)
    return folder / "model.tar.gz"


def _streaming(config: Record) -> Record:
    config["data_loader"].setdefault("max_instances_in_memory", _IN_MEMORY)
    config["trainer"].setdefault("checkpointer", {}).setdefault("save_every_num_batches", _CHECKPOINT_BATCHES)
    return config
