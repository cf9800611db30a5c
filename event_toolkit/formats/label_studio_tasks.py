"""A document as a task to import into Label Studio."""

from statistics import mean

from event_toolkit.documents import Document, Record, Span
from event_toolkit.formats.label_studio_config import ARGUMENT, STATUS, TEXT, TRIGGER
from event_toolkit.formats.linked_spans import argument_links

# JSON-MIN puts the task's own id under `id`.
DOCUMENT_ID = "document_id"


def prelabelled_task(document: Document) -> Record:
    """The events become a prediction. As an annotation, they would pass for labels that a person had checked."""
    renamed = {"id": DOCUMENT_ID} | ({DOCUMENT_ID: f"source_{DOCUMENT_ID}"} if document.id is not None else {})
    data = {renamed.get(key, key): value for key, value in document.to_dict().items() if key != "events"}
    if not document.events:
        return {"data": data}
    results = []
    for index, event in enumerate(document.events):
        score = {} if event.score is None else {"score": event.score}
        results.append(_region(f"t{index}", TRIGGER, "labels", event.trigger, event.type) | score)
        if event.status:
            results.append(_region(f"t{index}", STATUS, "taxonomy", event.trigger, [event.status]))
    ids: dict[tuple[Span, str], str] = {}
    relations = []
    for index, span, role in argument_links(document):
        id = ids.setdefault((span, role), f"a{len(ids)}")
        relations.append({"type": "relation", "from_id": f"t{index}", "to_id": id, "direction": "right"})
    results += [_region(id, ARGUMENT, "labels", span, role) for (span, role), id in ids.items()]
    prediction: Record = {"model_version": "event_toolkit", "result": results + relations}
    if scores := [event.score for event in document.events if event.score is not None]:
        prediction["score"] = mean(scores)
    return {"data": data, "predictions": [prediction]}


def _region(id: str, control: str, type: str, span: Span, label: object) -> Record:
    value = {"start": span.start, "end": span.end, "text": span.text, type: [label]}
    return {"id": id, "from_name": control, "to_name": TEXT, "type": type, "value": value}
