"""How much one request may hold, and how long its body may pause."""

import asyncio
from collections.abc import Iterable, Sequence

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from event_toolkit.errors import InputError
from event_toolkit.web.schemas import Limits


def check_size(texts: Sequence[str], limits: Limits) -> None:
    if len(texts) > limits.texts:
        raise _too_large(limits.texts, "texts")
    if sum(map(len, texts)) > limits.characters:
        raise _too_large(limits.characters, "characters")


def check_depth(values: Iterable[object], limits: Limits) -> None:
    """Refuse the values of a document if they are nested so deeply that they could not be written back."""
    for _ in range(limits.depth):
        containers = [value for value in values if isinstance(value, dict | list)]
        if not containers:
            return
        values = [value for each in containers for value in (each.values() if isinstance(each, dict) else each)]
    raise InputError(too_deep(limits))


def too_deep(limits: Limits) -> str:
    return f"A document may be nested {limits.depth} levels deep, and this one is deeper."


def limited(receive: Receive, limits: Limits) -> Receive:
    """Wrap the reading of a body. Bytes are counted as they come, since a request need not state its length."""
    size = 0

    async def receive_part() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout(limits.pause):
                message = await receive()
        except TimeoutError:
            detail = f"The request's body paused for {limits.pause:g} seconds."
            raise HTTPException(408, detail, {"Connection": "close"}) from None
        size += len(message.get("body", b""))
        if size > limits.bytes:
            raise _too_large(limits.bytes, "bytes")
        return message

    return receive_part


def _too_large(limit: int, unit: str) -> HTTPException:
    return HTTPException(413, f"A request may hold {limit:,} {unit}, and this one has more. Send it in parts.")
