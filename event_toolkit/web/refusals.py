"""Each way to refuse a request: a status, and one sentence under `detail`."""

from queue import Full
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from event_toolkit.errors import InputError
from event_toolkit.formats.records import record_line
from event_toolkit.web.limits import too_deep
from event_toolkit.web.schemas import Limits, Refusal

REFUSALS: dict[int | str, dict[str, Any]] = {
    408: {"model": Refusal, "description": "The body stopped coming."},
    413: {"model": Refusal, "description": "The request is over a limit."},
    422: {"model": Refusal, "description": "The request is malformed."},
    503: {"model": Refusal, "description": "The queue is full (see Retry-After), or the server is stopping."},
}


class Answer(JSONResponse):
    def render(self, content: Any) -> bytes:
        """As in our files: Chinese is not escaped, and a lone surrogate leaves as the escape that it came as."""
        return record_line(content).encode(errors="backslashreplace")


def add_refusals(app: FastAPI, limits: Limits) -> None:
    @app.exception_handler(400)
    async def unreadable(request: Request, error: HTTPException) -> Answer:
        """FastAPI's status for a body that Python's JSON parser failed on, other than by its syntax."""
        if isinstance(error.__cause__, RecursionError):
            return Answer({"detail": too_deep(limits)}, 422)
        return Answer({"detail": f"The body is not JSON in UTF-8: {error.__cause__}."}, 422)

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Answer:
        return Answer({"detail": "The server failed on this request. Its log has the cause."}, 500)

    @app.exception_handler(Full)
    async def busy(request: Request, error: Full) -> Answer:
        return Answer({"detail": "The queue is full. Try again shortly."}, 503, {"Retry-After": "1"})

    @app.exception_handler(InputError)
    async def unusable(request: Request, error: InputError) -> Answer:
        return Answer({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Answer:
        """FastAPI's own answer would repeat the whole input for every fault."""
        fault = error.errors()[0]
        if isinstance(error.body, bytes):
            return Answer({"detail": "Send JSON, with the header Content-Type: application/json."}, 422)
        return Answer({"detail": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."}, 422)
