"""One thread that takes the requests that are waiting, and runs them together."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from itertools import islice
from queue import Full
from threading import Condition, Thread
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

#: A batch takes no more requests past this size. The rest stay in the queue, where they can still be cancelled.
BATCH_CHARACTERS = 20_000


class Batcher(Generic[Item, Result]):
    """`process` gives a result for each item, in order. Batches form only while it is busy."""

    def __init__(self, process: Callable[[list[Item]], Iterable[Result]], capacity: int) -> None:
        self._process = process
        self._capacity = capacity
        #: Each request's items and characters, oldest first.
        self._waiting: dict[Future[list[Result]], tuple[list[Item], int]] = {}
        self._changed = Condition()
        Thread(target=self._work, daemon=True).start()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def __call__(self, items: list[Item], characters: int) -> list[Result]:
        """Raises `queue.Full` at once if `capacity` requests are waiting. A cancelled call leaves the queue."""
        answer: Future[list[Result]] = Future()
        with self._changed:
            if self.waiting >= self._capacity:
                raise Full
            self._waiting[answer] = items, characters
            self._changed.notify()
        try:
            return await asyncio.wrap_future(answer)
        finally:
            with self._changed:
                self._waiting.pop(answer, None)

    def _work(self) -> None:
        while True:
            self._answer(self._next_batch())

    def _next_batch(self) -> list[tuple[list[Item], Future[list[Result]]]]:
        batch: list[tuple[list[Item], Future[list[Result]]]] = []
        total = 0
        with self._changed:
            self._changed.wait_for(lambda: self._waiting)
            for answer, (items, characters) in list(self._waiting.items()):
                total += characters
                if batch and total > BATCH_CHARACTERS:
                    break
                del self._waiting[answer]
                if answer.set_running_or_notify_cancel():
                    batch.append((items, answer))
        return batch

    def _answer(self, requests: list[tuple[list[Item], Future[list[Result]]]]) -> None:
        try:
            results = iter(self._process([item for items, _ in requests for item in items]))
            for items, answer in requests:
                answer.set_result(list(islice(results, len(items))))
        except Exception as error:
            for items, answer in requests:
                if len(requests) == 1:
                    answer.set_exception(error)
                elif not answer.done():  # again alone, so that only the request at fault fails
                    self._answer([(items, answer)])
