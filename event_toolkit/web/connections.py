"""Ending a request whose client has left, or that a stopping server cannot finish."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from event_toolkit.web.limits import limited
from event_toolkit.web.refusals import Answer
from event_toolkit.web.schemas import Limits


def watch_connections(app: ASGIApp, limits: Limits) -> ASGIApp:
    """Middleware that limits each request's body, and cancels its work when the client disconnects."""

    async def watched(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        receive_part, body_read, answering = limited(receive, limits), asyncio.Event(), asyncio.Event()

        async def receive_body() -> Message:
            message = await receive_part()
            if not message.get("more_body"):
                body_read.set()
            return message

        async def send_answer(message: Message) -> None:
            answering.set()
            await send(message)

        async def disconnection() -> None:
            await body_read.wait()
            await receive()  # no other message can follow the body

        work = asyncio.ensure_future(app(scope, receive_body, send_answer))
        gone = asyncio.ensure_future(disconnection())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if work.done() or answering.is_set():
                await work
        except asyncio.CancelledError:  # uvicorn's time limit for a shutdown has passed
            work.cancel()
            if not answering.is_set():
                await Answer({"detail": "The server is stopping."}, 503)(scope, receive, send)
        finally:
            work.cancel()
            gone.cancel()

    return watched
