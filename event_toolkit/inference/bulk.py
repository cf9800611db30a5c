"""Prediction over many files on Dask: a task for each file, and an output that exists only once it is whole."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from distributed import Client, as_completed, get_worker

from event_toolkit.documents import Document, Record
from event_toolkit.errors import InputError
from event_toolkit.formats import Format, check_corpus, jsonl, read_corpus
from event_toolkit.formats.digests import digest_of, files_of
from event_toolkit.formats.files import open_output
from event_toolkit.inference import is_export, load
from event_toolkit.inference.detector import Detector
from event_toolkit.postprocessing import postprocess
from event_toolkit.registry import import_package
from event_toolkit.tables.articles import unused_name

_STAMP = ".predict-bulk.json"
_loading = Lock()


@dataclass(frozen=True)
class Model:
    """What a worker loads. The path is a shipped model's name, or absolute and the same file on every worker."""

    path: Path
    digest: str
    threshold: float
    device: str | None


@dataclass(frozen=True)
class Job:
    """What is done to each file."""

    model: Model
    packages: Sequence[str]
    format: str | Format | None
    encoding: str
    skip_bad: bool
    merge: bool
    statuses: Sequence[str]

    @property
    def key(self) -> str:
        """The same for jobs that give the same output."""
        reading = [repr(self.format), self.encoding, self.skip_bad]
        return digest_of(settings=[self.model.digest, self.model.threshold, reading, self.merge, sorted(self.statuses)])


class Task(NamedTuple):
    source: Path
    output: Path
    #: Of the source's content and the job.
    key: str

    @property
    def key_file(self) -> Path:
        """Written after the output."""
        return self.output.with_name(f".{self.output.name}.key")

    def is_finished(self) -> bool:
        return self.output.exists() and self.key_file.exists() and self.key_file.read_text("ascii") == self.key


def model_digest(model: Path) -> str:
    """Folders inside a model's own are left out, since results may be written there."""
    return digest_of(*(file for file in files_of(model) if model in (file, file.parent)))


def sources_by_output(inputs: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Each output with its input, in the order of the inputs."""
    sources: dict[Path, Path] = {}
    for source in inputs:
        if not source.exists():
            raise InputError(f"{source}: no such file or folder.")
        output = folder.resolve() / f"{source.absolute().name.removesuffix('.jsonl')}.jsonl"
        if sources.setdefault(output, source).resolve() != source.resolve():
            raise InputError(f"{source} and {sources[output]} would both be written to {output}. Rename one.")
    return sources


def plan(job: Job, sources: Mapping[Path, Path], folder: Path) -> list[Task]:
    """The tasks that are still to be done. A folder that holds another job's outputs is refused."""
    tasks = [Task(source.absolute(), output, digest_of(source, settings=job.key)) for output, source in sources.items()]
    path = folder / _STAMP
    stamp: Record = json.loads(path.read_bytes()) if path.exists() else {"settings": job.key, "inputs": {}}
    if stamp["settings"] != job.key and any((folder / name).exists() for name in stamp["inputs"]):
        raise InputError(f"{folder} holds the output of another model or other options. Name a new folder.")
    for task in tasks:
        source = str(task.source.resolve())
        if task.output.exists() and stamp["inputs"].get(task.output.name) != source and not task.is_finished():
            raise InputError(f"{task.output} exists already, and was not made from {source}. Name a new folder.")
        stamp["inputs"][task.output.name] = source
    with open_output(path) as file:
        json.dump({**stamp, "settings": job.key}, file, ensure_ascii=False)
    return [task for task in tasks if not task.is_finished()]


def run(client: Client, job: Job, tasks: Sequence[Task]) -> Iterator[tuple[Task, BaseException | None]]:
    """Each task as it ends, with its error if it had one. Dask gives a dead worker's files to another."""
    largest_first = sorted(tasks, key=lambda task: -task.source.stat().st_size)  # so that workers end together
    futures = {client.submit(_predict_file, job, task, pure=False): task for task in largest_first}
    for future in as_completed(futures):
        yield futures[future], future.exception()


def remove_drafts(tasks: Sequence[Task]) -> None:
    """Remove what killed workers left."""
    files = {file for task in tasks for file in (task.output, task.key_file)}
    for draft in [draft for folder in {file.parent for file in files} for draft in folder.glob(".*.partial")]:
        if draft.with_name(draft.name[1:].rsplit(".", 2)[0]) in files:
            draft.unlink(missing_ok=True)


def gathered(sources: Mapping[Path, Path]) -> Iterator[Document]:
    """The documents of all outputs, each with its input's name under the key `file`."""
    for output, source in sources.items():
        for document in read_corpus(output, "jsonl") if output.stat().st_size else ():
            extra: Record = {"file": str(source)}
            for name, value in document.extra.items():
                extra[unused_name(name, list(extra), "source_")] = value
            yield replace(document, extra=extra)


def _predict_file(job: Job, task: Task) -> None:
    with _loading:
        for package in job.packages:
            import_package(package)
        detector = _detector(job.model)
    if not job.skip_bad:
        check_corpus(task.source, job.format, job.encoding, labelled=False)
    documents = read_corpus(task.source, job.format, job.encoding, labelled=False, skip_bad=job.skip_bad)
    task.key_file.unlink(missing_ok=True)
    with open_output(task.output) as file:
        jsonl.write((postprocess(document, job.merge, job.statuses) for document in detector.pipe(documents)), file)
    with open_output(task.key_file) as file:
        file.write(task.key)


def worker_device(worker: object, gpus: int) -> str | None:
    """Numbered workers, as a local cluster's are, take the GPUs in turn. None leaves the choice to `load`."""
    return f"cuda:{worker % gpus}" if gpus and isinstance(worker, int) else None


def _device(model: Model) -> str | None:
    if model.device not in (None, "cuda") or is_export(model.path):
        return model.device
    import torch

    return worker_device(get_worker().name, torch.cuda.device_count()) or model.device


@lru_cache(maxsize=1)
def _detector(model: Model) -> Detector:
    detector = load(model.path, model.threshold, _device(model))
    detector.threads = 1  # the cluster decides how many files run at once
    return detector
