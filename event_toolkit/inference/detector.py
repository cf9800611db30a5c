"""Texts in, documents with events out, on any engine."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from event_toolkit.cores import usable_cores
from event_toolkit.documents import Document, Span
from event_toolkit.inference.batching import BATCH_TOKENS, chunks, length_batches, paced
from event_toolkit.text.decoding import EventDecoder, Found, Network
from event_toolkit.text.features import MASK, Arrays
from event_toolkit.text.segments import Segment, TextPipeline

LARGE_INPUT = 300_000  # characters


@dataclass(repr=False, eq=False)
class Detector:
    """`detector(text)` gives a Document, and `detector.pipe(texts)` streams them.

    Threads may share one, and it can be pickled or inherited by forked processes.
    """

    pipeline: TextPipeline
    featuriser: Callable[[Sequence[Segment]], Arrays]
    network: Network
    decoder: EventDecoder
    #: Events that score less are dropped.
    threshold: float = 0.0
    #: Batches run side by side on one core each, which is faster than sharing each batch among the cores.
    threads: int = field(default_factory=lambda: min(usable_cores(), 8))
    #: The sentences in a batch. Without it, a batch has about `batch_tokens` tokens.
    batch_size: int | None = None
    batch_tokens: int = BATCH_TOKENS
    #: For a text and a trigger's offsets, the attention that the trigger pays to each token, if the model shows it.
    attention: Callable[[str, int, int], list[Span]] | None = None
    _characters_read: int = field(default=0, init=False)
    _faster_network: Network | None = field(default=None, init=False)

    def __call__(self, text: str | Document) -> Document:
        """The text, or a copy of the document, with the events that the model finds."""
        document = _as_document(text)
        if len(document.text) > self.batch_tokens:  # several batches, which repay starting the threads
            (result,) = self.pipe([document])
            return result
        with self._on_one_core():
            return self._start([document], self.network, map)()[0]

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """A document for each text, in order. A Document keeps its id and other keys, and gets new events.

        Results follow a slow input closely. If the input raises an error, the results before it come first.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; for one, call detector(text).")
        if isinstance(texts, Mapping) or hasattr(texts, "columns"):
            raise TypeError(
                f"pipe takes texts, but a {type(texts).__name__} gives its keys. Pass its values or a column."
            )
        documents = _documents(texts)
        return chain.from_iterable(
            self.pipe_chunks(chunks(documents if isinstance(texts, Sized) else paced(documents)))
        )

    def pipe_chunks(self, document_chunks: Iterable[list[Document]]) -> Iterator[list[Document]]:
        """Each chunk is segmented while the one before is in the network. An empty chunk brings out that one."""
        with ThreadPoolExecutor(self.threads, initializer=self._start_worker) as pool:
            finish: Callable[[], list[Document]] = list
            inputs = iter(document_chunks)
            while True:
                try:
                    documents = next(inputs)
                except StopIteration:
                    break
                except Exception:
                    yield finish()
                    raise
                finish_previous, finish = finish, self._start(documents, self._network_for(documents), pool.map)
                yield finish_previous()
            yield finish()

    def _network_for(self, documents: list[Document]) -> Network:
        """Input is counted over all calls, since a server or a worker gets its large input in small parts."""
        before = self._characters_read
        self._characters_read = after = before + sum(len(each.text) for each in documents)
        if before < LARGE_INPUT <= after:
            self._faster_network = self._network_for_large_input()
        return self._faster_network or self.network

    def _network_for_large_input(self) -> Network | None:
        """The same network in a form that takes time to make, and then runs faster, if there is one."""
        return None

    def _on_one_core(self) -> AbstractContextManager[None]:
        """Within it, the calling thread runs the network on one core."""
        return nullcontext()

    def _start_worker(self) -> None:
        """Make one of our own threads run the network on one core."""

    def _start(self, documents: list[Document], network: Network, mapper: Callable) -> Callable[[], list[Document]]:
        segments = [list(self.pipeline.segments(document)) for document in documents]
        batches = list(length_batches(chain.from_iterable(segments), self.batch_size, self.batch_tokens))
        # Featurised here: in a thread, each of its many small numpy calls would wait for the interpreter lock.
        results = mapper(partial(self._find, network), batches, map(self.featuriser, batches))

        def finish() -> list[Document]:
            found = dict(zip(chain.from_iterable(batches), chain.from_iterable(results), strict=True))
            events = (
                self.decoder.events(document, chain.from_iterable(map(found.pop, own)))
                for document, own in zip(documents, segments, strict=True)
            )
            return [replace(each, events=next(events), labelled_types=None) for each in documents]

        return finish

    def _find(self, network: Network, batch: list[Segment], arrays: Arrays) -> list[list[Found]]:
        return self.decoder.find(network, network("triggers", arrays), arrays[MASK], batch, self.threshold)


def _documents(texts: Iterable[str | Document]) -> Iterator[Document]:
    count = 0
    try:
        for text in texts:
            yield _as_document(text, f" at position {count}")
            count += 1
    except Exception as error:
        error.add_note(f"The input failed at position {count}. All texts before it have their results.")
        raise


def _as_document(text: str | Document, place: str = "") -> Document:
    if not isinstance(text, str | Document):
        raise TypeError(f"Expected a str or a Document{place}, not {type(text).__name__}.")
    return Document(text) if isinstance(text, str) else text
