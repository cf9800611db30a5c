"""Whole processes, timed from outside, and the text that they are given."""

import json
import os
import random
import subprocess
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from event_toolkit import Document, read
from event_toolkit.formats import jsonl
from event_toolkit.formats.chosen_types import with_only_types


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(*command: object, output: Path = Path(os.devnull)) -> Cost:
    """Wall time and peak memory, on Linux."""
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent)}
    log = Path("last.log")
    with output.open("wb") as out, log.open("wb") as errors:
        started = perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=out, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed:\n{log.read_text(encoding='utf-8')[-2000:]}")
    return Cost(perf_counter() - started, usage.ru_maxrss / 1024)


def quickest(*command: object) -> Cost:
    return min(measure(*command) for _ in range(3))


def read_labelled(path: str, types: list[str] | None) -> list[Document]:
    """A corpus, as if it had been labelled for only `types`, if they are given."""
    return list(with_only_types(read(path), types, path) if types else read(path))


def write_documents(documents: list[Document], path: str) -> str:
    with open(path, "w", encoding="utf-8") as file:
        jsonl.write(documents, file)
    return path


def write_sentences(corpus: Path, count: int, path: Path) -> Path:
    """Sentences that all differ, so that no cache helps: the first half of one text with the second of another."""
    texts = [json.loads(line)["text"] for line in corpus.read_text(encoding="utf-8").splitlines()]
    choose, seen = random.Random(0).choice, set()
    with path.open("w", encoding="utf-8") as file:
        while len(seen) < count:
            first, second = choose(texts), choose(texts)
            if hash(text := first[: len(first) // 2] + second[len(second) // 2 :]) not in seen:
                seen.add(hash(text))
                print(json.dumps({"text": text}, ensure_ascii=False), file=file)
    return path
