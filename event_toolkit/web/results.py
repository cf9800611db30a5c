"""A document's events, as the served page and the table download give them."""

from io import BytesIO, TextIOWrapper

from event_toolkit.documents import Document, Record
from event_toolkit.formats import writer_for
from event_toolkit.postprocessing.pooling import real_events

MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def table_file(documents: list[Document], format: str) -> bytes:
    """The file that `allennlp predict` writes in this format."""
    content = BytesIO()
    with TextIOWrapper(content, "utf-8", "backslashreplace", newline="") as file:
        writer_for(f"events.{format}").write(documents, file)
        file.flush()
        return content.getvalue()


def page_result(document: Document) -> Record:
    """All that the page shows and copies. A row is a real event, and names its mentions by their index in `events`."""
    index = {id(event): place for place, event in enumerate(document.events)}
    rows = [
        {
            "main": index[id(event.main)],
            "mentions": [index[id(mention)] for mention in event.mentions],
            "score": event.score,
            "arguments": [argument.to_dict() for argument in event.arguments],
        }
        for event in real_events(document)
    ]
    copy = table_file([document], "tsv").decode("utf-8-sig")
    return {"document": document.to_dict(), "html": document.to_html(), "rows": rows, "copy": copy}
