"""Grouping a stream of documents so that the network is busy and memory stays flat."""

from collections.abc import Iterable, Iterator
from queue import Queue
from threading import Thread
from time import perf_counter

from event_toolkit.documents import Document
from event_toolkit.text.features import feature_named
from event_toolkit.text.features.word_pieces import WordPieces
from event_toolkit.text.segments import Segment

CHUNK_CHARACTERS = 150_000
CHUNK_DOCUMENTS = 4096
BATCH_TOKENS = 2048

_TRANSFORMER_BATCH_TOKENS, _GPU_BATCH_TOKENS = 512, 16_384
_SLOW_SECONDS = 0.002  # a document that takes this long to come is slower than the model
_PACE_WINDOW = 64  # documents over which that is judged


def chunks(documents: Iterable[Document | None]) -> Iterator[list[Document]]:
    """None marks a pause in the input: what has come is given at once, and then an empty chunk.

    If the input raises an error, the documents before it are given first.
    """
    chunk: list[Document] = []
    characters = 0
    try:
        for document in documents:
            if document is not None:
                chunk.append(document)
                characters += len(document.text)
            if document is None or characters >= CHUNK_CHARACTERS or len(chunk) == CHUNK_DOCUMENTS:
                yield chunk
                chunk, characters = [], 0
            if document is None:
                yield []
    except Exception:
        yield chunk
        raise
    yield chunk


def paced(documents: Iterable[Document]) -> Iterator[Document | None]:
    """The documents of a caller's iterator, with None where results are due.

    That is after the 1st, 2nd, 4th and so on, and whenever documents have been slow to come. Unlike `with_pauses`
    it reads in the caller's thread, which a database cursor may need.
    """
    waited, held, asked = 0.0, 0, perf_counter()
    for count, document in enumerate(documents, start=1):
        waited, held = waited + perf_counter() - asked, held + 1
        yield document
        if waited > _SLOW_SECONDS * (held + 4) or (count.bit_count() == 1 and count < CHUNK_DOCUMENTS // 4):
            yield None
            waited, held = 0.0, 0
        elif held == _PACE_WINDOW:
            waited, held = 0.0, 0
        asked = perf_counter()


def with_pauses(documents: Iterable[Document]) -> Iterator[Document | None]:
    """The documents of a pipe or a terminal, with None wherever the next has not come yet."""
    arrived: Queue[Document | Exception] = Queue(maxsize=1024)

    def receive() -> None:
        try:
            for document in documents:
                arrived.put(document)
        except Exception as error:
            arrived.put(error)
        else:
            arrived.put(StopIteration())

    Thread(target=receive, daemon=True).start()
    while isinstance(item := arrived.get(), Document):
        yield item
        if arrived.empty():
            yield None
    if not isinstance(item, StopIteration):
        raise item


def batch_tokens_for(features: Iterable[str], on_gpu: bool = False) -> int:
    """The tokens in a batch, for a model with these features.

    A transformer's states are wide, so fewer of them fit in a CPU's cache.
    """
    if on_gpu:
        return _GPU_BATCH_TOKENS
    has_transformer = any(isinstance(feature_named(name), WordPieces) for name in features)
    return _TRANSFORMER_BATCH_TOKENS if has_transformer else BATCH_TOKENS


def length_batches(segments: Iterable[Segment], size: int | None, tokens: int) -> Iterator[list[Segment]]:
    """Batches of like lengths, the longest first: of `size` segments or, without it, of about `tokens` tokens."""
    ordered = sorted(segments, key=lambda segment: len(segment.tokens), reverse=True)
    start = 0
    while start < len(ordered):
        end = start + (size or max(1, tokens // len(ordered[start].tokens)))
        yield ordered[start:end]
        start = end
