"""The HTTP interface of a detector."""

from asyncio import to_thread
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from itertools import starmap
from typing import Annotated, Literal

from fastapi import Body, FastAPI, HTTPException, Query
from fastapi.responses import HTMLResponse, Response

from event_toolkit.documents import STATUSES, Document, Record, Span
from event_toolkit.errors import InputError
from event_toolkit.formats import jsonl
from event_toolkit.inference.detector import Detector
from event_toolkit.postprocessing import postprocess
from event_toolkit.web import schemas
from event_toolkit.web.batcher import Batcher
from event_toolkit.web.connections import watch_connections
from event_toolkit.web.limits import check_depth, check_size
from event_toolkit.web.pages import render
from event_toolkit.web.refusals import REFUSALS, Answer, add_refusals
from event_toolkit.web.results import MEDIA_TYPES, page_result, table_file

Attention = Callable[[str, int, int], list[Span]]

Texts = Annotated[schemas.Texts, Body()]
Merge = Annotated[bool, Query(description="Give the mentions of one real event the same event_id.")]
Statuses = Annotated[
    tuple[str, ...], Query(description=f"Keep only the events with these statuses: {', '.join(STATUSES)}.")
]

_NO_ATTENTION = "Attention needs the archive of a model with a self_attention encoder."
_DOCUMENT = {"$ref": "#/components/schemas/Document"}
_DOCUMENTS = {"application/json": {"schema": {"anyOf": [_DOCUMENT, {"type": "array", "items": _DOCUMENT}]}}}
_FILES: Record = {media_type: {"schema": {"type": "string", "format": "binary"}} for media_type in MEDIA_TYPES.values()}


def create_app(detector: Detector, attention: Attention | None, limits: schemas.Limits) -> FastAPI:
    """The endpoints and pages of `allennlp serve`."""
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

    async def detect(body: schemas.Texts, merge: bool, statuses: Sequence[str] = ()) -> list[Document]:
        texts = body if isinstance(body, list) else [body]
        check_size([each.text for each in texts], limits)
        check_depth([value for each in texts for value in dict(each).values()], limits)
        found = await predictions(list(map(_document, texts)), sum(len(each.text) for each in texts))
        return await to_thread(lambda: [postprocess(document, merge, statuses) for document in found])

    @app.post("/predict", responses={200: {"content": _DOCUMENTS}} | REFUSALS)
    async def predict(body: Texts, merge: Merge = False, status: Statuses = ()) -> Answer:
        """Find the events of one document, or of an array of them. The answer has the same shape and order."""
        records = [document.to_dict() for document in await detect(body, merge, status)]
        return Answer(records if isinstance(body, list) else records[0])

    @app.post("/table", response_class=Response, responses={200: {"content": _FILES}} | REFUSALS)
    async def table(
        body: Texts, format: Literal["csv", "tsv", "xlsx"] = "csv", merge: Merge = False, status: Statuses = ()
    ) -> Response:
        """The same events as a table, with a row for each event and a column for each role."""
        content = await to_thread(table_file, await detect(body, merge, status), format)
        headers = {"Content-Disposition": f'attachment; filename="events.{format}"'}
        return Response(content, headers=headers, media_type=MEDIA_TYPES[format])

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
    async def marked(body: schemas.Text, merge: Merge = False) -> Answer:
        """For the page, whose script thus never counts offsets in UTF-16."""
        [document] = await detect(body, merge)
        return Answer(await to_thread(page_result, document))

    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        return HTMLResponse(render("docs.html", api=app.openapi()))

    app.openapi()["components"]["schemas"] |= jsonl.json_schemas()
    return app


def _document(text: schemas.Text) -> Document:
    try:
        document = jsonl.parse_unlabelled(dict(text))
    except ValueError as error:
        raise InputError(f"{error}.") from error
    if fault := next(document.faults(), None):
        raise InputError(fault)
    return document
