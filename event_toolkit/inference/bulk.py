"""Prediction over many files on Dask: a task for each file, and an output that exists only once it is whole."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from threading import Lock

from distributed import Client, as_completed

from event_toolkit.documents import Record
from event_toolkit.errors import InputError
from event_toolkit.formats import jsonl, read_corpus
from event_toolkit.formats.files import open_output
from event_toolkit.formats.guard import check_outputs
from event_toolkit.inference import load
from event_toolkit.inference.detector import Detector

_STAMP = ".predict-bulk.json"
_loading = Lock()


@dataclass(frozen=True)
class Job:
    """Paths are absolute, and must name the same files on every worker."""

    model: Path
    model_digest: str
    threshold: float
    packages: tuple[str, ...]
    format: str | None
    encoding: str


def digest_of(model: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(model.iterdir()) if model.is_dir() else [model]:
        if file.is_file():
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def plan(job: Job, inputs: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """The input of each output that is still to be written."""
    sources: dict[Path, Path] = {}
    for source in inputs:
        if not source.is_file():
            raise InputError(f"{source}: no such file. For all files of a folder, write FOLDER/*.")
        output = folder.resolve() / f"{source.name.removesuffix('.jsonl')}.jsonl"
        if sources.setdefault(output, source.resolve()) != source.resolve():
            raise InputError(f"{source} and {sources[output]} would both be written to {output}. Rename one.")
    check_outputs(sources, [*inputs, job.model])
    _claim(folder, job, sources)
    return {output: source for output, source in sources.items() if not _is_finished(source, output)}


def run(client: Client, job: Job, sources: dict[Path, Path]) -> Iterator[tuple[Path, BaseException | None]]:
    """Each input as it ends, with its error if it had one. Dask gives a dead worker's files to another."""
    outputs = sorted(sources, key=lambda output: -sources[output].stat().st_size)  # so that workers end together
    futures = {client.submit(_predict_file, job, sources[output], output, pure=False): output for output in outputs}
    for future in as_completed(futures):
        output = futures[future]
        yield sources[output], future.exception()
    for draft in {draft for folder in {output.parent for output in outputs} for draft in folder.glob(".*.partial")}:
        if draft.with_name(draft.name[1:].rsplit(".", 2)[0]) in sources:  # a killed worker's
            draft.unlink(missing_ok=True)


def _claim(folder: Path, job: Job, sources: dict[Path, Path]) -> None:
    """Record what the outputs are made from, so that no rerun takes another's file for its own finished one."""
    path = folder / _STAMP
    settings = [job.model_digest, job.threshold, job.format, job.encoding]
    stamp: Record = json.loads(path.read_bytes()) if path.exists() else {"settings": settings, "inputs": {}}
    if stamp["settings"] != settings and any((folder / name).exists() for name in stamp["inputs"]):
        raise InputError(f"{folder} holds the output of another model or other options. Name a new folder.")
    for output, source in sources.items():
        if output.exists() and stamp["inputs"].get(output.name) != str(source):
            raise InputError(f"{output} exists already, and was not made from {source}. Name a new folder.")
        stamp["inputs"][output.name] = str(source)
    with open_output(path) as file:
        json.dump({**stamp, "settings": settings}, file, ensure_ascii=False)


def _is_finished(source: Path, output: Path) -> bool:
    return output.exists() and output.stat().st_mtime_ns >= source.stat().st_mtime_ns


def _predict_file(job: Job, source: Path, output: Path) -> None:
    with _loading:
        detector = _detector(job)
    with open_output(output) as file:
        jsonl.write(detector.pipe(read_corpus(source, job.format, job.encoding, labelled=False)), file)


@lru_cache(maxsize=1)
def _detector(job: Job) -> Detector:
    for package in job.packages:
        import_module(package)
    detector = load(job.model, job.threshold)
    detector.threads = 1  # the cluster decides how many files run at once
    return detector
