"""The teacher's pass over raw text. Answers stay on disk, a shard at a time, so that a stopped pass goes on."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from pathlib import Path

from tqdm import tqdm

from event_toolkit.distillation.teachers import Teacher
from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats.digests import digest_of

SHARD_CHARACTERS = 100_000


def answer_all(teacher: Teacher, documents: Iterable[Document], folder: Path, pool: Executor, jobs: int) -> list[Path]:
    """The answer files of all the text, in order. Those that this teacher has written for the same text are reused."""
    folder = folder.resolve() / teacher.key()[:16]
    paths: list[Path] = []
    running: deque[Future] = deque()
    reused = 0
    for shard in tqdm(_shards(documents), unit=" shards", disable=None):
        if not paths:
            teacher.prepare(shard, folder)
        content = [(each.text, each.text_regions, *(entity.to_dict() for entity in each.entities)) for each in shard]
        paths.append(folder / f"{digest_of(settings=content)[:16]}.jsonl")
        if paths[-1].exists() or paths[-1] in paths[:-1]:
            reused += 1
            continue
        if len(running) == jobs:  # so that only the shards at work are in memory
            running.popleft().result()
        running.append(pool.submit(teacher.answer, shard, paths[-1]))
    for future in running:
        future.result()
    if not paths:
        raise InputError("The raw text is empty, so the teacher has nothing to answer.")
    print(f"The teacher's answers are in {folder}: {len(paths) - reused} new shards, and {reused} from before.")
    return paths


def _shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Only what a model reads goes on: any events that the text has must not reach the student through the answers."""
    shard: list[Document] = []
    characters = 0
    for document in documents:
        if any(character.isalnum() for character in document.text):
            shard.append(Document(document.text, text_regions=document.text_regions, entities=document.entities))
            characters += len(document.text)
        if characters >= SHARD_CHARACTERS:
            yield shard
            shard, characters = [], 0
    if shard:
        yield shard
