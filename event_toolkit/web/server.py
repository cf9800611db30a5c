"""The HTTP interface of a detector."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from itertools import starmap
from typing import Annotated

import msgspec
from fastapi import Body, FastAPI, HTTPException
from fastapi.responses import HTMLResponse

from event_toolkit.documents import Document, Span
from event_toolkit.errors import InputError
from event_toolkit.formats import jsonl
from event_toolkit.inference.detector import Detector
from event_toolkit.web import schemas
from event_toolkit.web.batcher import Batcher
from event_toolkit.web.connections import watch_connections
from event_toolkit.web.limits import check_depth, check_size
from event_toolkit.web.pages import render
from event_toolkit.web.refusals import REFUSALS, Answer, add_refusals

Attention = Callable[[str, int, int], list[Span]]

_NO_ATTENTION = "Attention needs the archive of a model with a self_attention encoder."


def create_app(detector: Detector, attention: Attention | None, limits: schemas.Limits) -> FastAPI:
    app = FastAPI(
        title="event_toolkit",
        version=version("event_toolkit"),
        description=f"Finds events in Chinese text. A request may hold {limits.texts:,} texts, with "
        f"{limits.characters:,} characters in all, in a body of {limits.bytes:,} bytes. "
        f"Up to {limits.queue:,} requests wait for the model, and any more are refused.",
        docs_url=None,  # FastAPI's two pages load their scripts from a CDN
        redoc_url=None,
    )
    app.add_middleware(watch_connections, limits=limits)
    add_refusals(app, limits)
    predictions: Batcher[Document, Document] = Batcher(detector.pipe, limits.queue)
    attentions: Batcher[tuple[str, int, int], list[Span]] | None = None
    if attention is not None:
        attentions = Batcher(partial(starmap, attention), limits.queue)

    async def detect(texts: list[schemas.Text]) -> list[Document]:
        check_size([each.text for each in texts], limits)
        check_depth([value for each in texts for value in dict(each).values()], limits)
        return await predictions(list(map(_document, texts)), sum(len(each.text) for each in texts))

    @app.post("/predict", response_model=schemas.Document | list[schemas.Document], responses=REFUSALS)
    async def predict(body: Annotated[schemas.Texts, Body()]) -> Answer:
        """Find the events of one document, or of an array of them. The answer has the same shape and order."""
        if isinstance(body, list):
            return Answer([document.to_dict() for document in await detect(body)])
        return Answer((await detect([body]))[0].to_dict())

    unsupported = {"model": schemas.Refusal, "description": _NO_ATTENTION}

    @app.post("/attention", response_model=list[schemas.Token], responses=REFUSALS | {404: unsupported})
    async def attend(body: schemas.ChosenTrigger) -> Answer:
        """The tokens of a trigger's sentence, each with the attention that the trigger pays it."""
        if attentions is None:
            raise HTTPException(404, _NO_ATTENTION)
        check_size([body.text], limits)
        if not body.start < body.end <= len(body.text):
            raise InputError(
                f"{body.start}-{body.end} is no span of a text of {len(body.text)} characters. "
                "Offsets count code points, end exclusive."
            )
        [tokens] = await attentions([(body.text, body.start, body.end)], len(body.text))
        return Answer([token.to_dict() for token in tokens])

    @app.get("/health")
    async def health() -> schemas.Health:
        """Answers without waiting for the model, and states the limits."""
        return schemas.Health(status="ok", attention=attention is not None, waiting=predictions.waiting, limits=limits)

    @app.get("/", include_in_schema=False)
    async def page() -> HTMLResponse:
        return HTMLResponse(render("detect.html", attention=attention is not None, limits=limits))

    @app.post("/marked", include_in_schema=False)
    async def marked(body: schemas.Text) -> Answer:
        """For the page, whose script thus never counts offsets in UTF-16."""
        [document] = await detect([body])
        return Answer({**document.to_dict(), "html": document.to_html()})

    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        return HTMLResponse(render("docs.html", api=app.openapi()))

    return app


def _document(text: schemas.Text) -> Document:
    try:
        document = jsonl.parse_unlabelled(dict(text))
    except msgspec.ValidationError as error:
        raise InputError(f"{error}.") from error
    if fault := next(document.faults(), None):
        raise InputError(fault)
    return document
