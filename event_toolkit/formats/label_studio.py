"""Label Studio: its exports JSON and JSON-MIN are read, and tasks with pre-labels are written."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NotRequired, TextIO, TypedDict

import msgspec

from event_toolkit.documents import STATUSES, Document, Id, Name, Record
from event_toolkit.formats import jsonl
from event_toolkit.formats.base import FORMATS
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.label_studio_config import ARGUMENT, STATUS, TEXT, TRIGGER
from event_toolkit.formats.label_studio_tasks import DOCUMENT_ID, prelabelled_task
from event_toolkit.formats.linked_spans import LabelledSpan, Relation, TriggerLabels, events_and_rest
from event_toolkit.formats.offsets import Offsets
from event_toolkit.formats.omissions import DOCUMENT_KEYS, all_but, counting
from event_toolkit.formats.records import record_line

# What JSON-MIN adds to a task's data.
_BOOKKEEPING = ("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement")


class _Value(TypedDict, total=False):
    start: int
    end: int
    text: str | list[str]
    labels: list[Name]
    choices: list[str]
    taxonomy: list[list[str]]


class _Result(TypedDict, total=False):
    """A region's labels or status, or a relation between two regions."""

    id: Id
    from_name: str
    value: _Value
    from_id: Id
    to_id: Id
    direction: str
    labels: list[Name] | None


class _Annotation(TypedDict):
    result: list[_Result]
    was_cancelled: NotRequired[bool]
    ground_truth: NotRequired[bool]


class _Task(TypedDict):
    id: NotRequired[Id]
    data: Record
    annotations: NotRequired[list[_Annotation]]


@FORMATS.register("label-studio")
class LabelStudio(RecordFormat):
    label_keys = ("annotations",)

    def __init__(self) -> None:
        self._triggers = TriggerLabels()
        self._rows: Counter[str] = Counter()

    def fits(self, record: Record) -> bool:
        if "events" in record:
            return False
        if _is_task(record):
            return "annotations" in record or "predictions" in record or TEXT in record["data"]
        return ("annotation_id" in record and "annotator" in record) or any(map(_holds_regions, record.values()))

    def needs_whole_file(self, record: Record) -> bool:
        return True

    def look_through(self, records: list[Record]) -> None:
        self._rows.update(repr(record["id"]) for record in records if "id" in record and not _is_task(record))
        for record in records:
            with suppress(ValueError):  # `parse` reports it
                for results in _annotations(_task(record)):
                    labelled = [each for each in results if each.get("value", {}).get("labels")]
                    labels = [(each.get("id"), label) for each in labelled for label in each["value"]["labels"]]
                    self._triggers.learn(labels, _relations(results))

    def parse(self, record: Record) -> Document:
        task = _task(record)
        if not _is_task(record) and self._rows[repr(record.get("id"))] > 1:
            raise ValueError(f"task {task['id']} has several annotations.\nExport as JSON, where they can be compared.")
        data = dict(task["data"])
        text, id = data.pop(_text_key(data)), data.pop(DOCUMENT_ID, data.pop("id", task.get("id")))
        versions = [self._labels(results, text) for results in _annotations(task)] or [([], {})]
        if any(_unordered(events) != _unordered(versions[0][0]) for events, _ in versions):
            raise ValueError(f"this task has {len(versions)} annotations, which differ.\nDelete all but the right one.")
        events, left = versions[0]
        if left.get("entities") and not _is_task(record):
            raise ValueError("some spans are no triggers, and JSON-MIN leaves out their relations.\nExport as JSON.")
        return jsonl.imported(id, text, events, data | left)

    def parse_unlabelled(self, record: Record) -> Document:
        if TEXT in record and not _is_task(record):
            return jsonl.parse_unlabelled(record)
        return super().parse_unlabelled(record)

    def why_unlabelled(self, record: Record) -> str | None:
        if _annotations(_task(record)):
            return None
        return "nobody has submitted an annotation for this task, so it is unlabelled."

    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        lost: Counter[str] = Counter()
        file.write("[\n")
        parts = all_but(*DOCUMENT_KEYS, "arguments", "scores", "statuses")
        for number, document in enumerate(counting(documents, lost, *parts)):
            file.write(("," if number else "") + record_line(prelabelled_task(document)))
        file.write("]\n")
        return lost

    @property
    def output_suffix(self) -> str:
        return ".json"

    def _labels(self, results: list[_Result], text: str) -> tuple[list[Record], Record]:
        spans = [self._triggers.resolved(span) for span in _spans(results, text)]
        return events_and_rest(spans, _relations(results))


def _is_task(record: Record) -> bool:
    """Otherwise it is a row of JSON-MIN."""
    return isinstance(record.get("data"), dict) and TEXT not in record


def _holds_regions(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and {"start", "end"} <= first.keys() and bool(first.keys() & {"labels", "taxonomy"})


def _task(record: Record) -> _Task:
    return msgspec.convert(record if _is_task(record) else _task_of_row(record), _Task)


def _task_of_row(row: Record) -> Record:
    """JSON-MIN has a key for each control. Regions lose their ids there, so a status is matched by its offsets."""
    controls = {name: values for name, values in row.items() if _holds_regions(values)}
    results, counts = [], Counter[str]()
    for name, values in msgspec.convert(controls, dict[str, list[_Value]]).items():
        for value in values:
            place = f"{value.get('start')}-{value.get('end')}"
            counts[f"{name} {place}"] += 1
            region = f"{TRIGGER if name == STATUS else name} {place} {counts[f'{name} {place}']}"
            results.append({"id": region, "from_name": name, "value": value})
    for key, count in counts.items():
        if key.startswith(f"{STATUS} ") and counts[TRIGGER + key.removeprefix(STATUS)] != count:
            raise ValueError("JSON-MIN does not say which of the triggers at one place has a status.\nExport as JSON.")
    data = {key: value for key, value in row.items() if key not in controls and key not in _BOOKKEEPING}
    is_annotated = bool(results) or row.get("annotation_id") is not None
    return {"id": row.get("id"), "data": data, "annotations": [{"result": results}] if is_annotated else []}


def _text_key(data: Record) -> str:
    keys = [TEXT] if TEXT in data else [key for key, value in data.items() if isinstance(value, str)]
    if len(keys) != 1 or not isinstance(data[keys[0]], str):
        raise ValueError(f'a task must have its text under "{TEXT}", or as the only string in its data.')
    return keys[0]


def _annotations(task: _Task) -> list[list[_Result]]:
    """The results of each annotation that was not skipped; only of the ground truth, if there is one."""
    submitted = [each for each in task.get("annotations", ()) if not each.get("was_cancelled")]
    return [each["result"] for each in [each for each in submitted if each.get("ground_truth")] or submitted]


def _relations(results: list[_Result]) -> list[Relation]:
    relations = []
    for each in results:
        if "from_id" in each:
            source, target = each["from_id"], each.get("to_id")
            ends = (target, source) if each.get("direction") == "left" else (source, target)
            relations += [Relation(*ends, label) for label in each.get("labels") or [""]]
    return relations


def _spans(results: list[_Result], text: str) -> list[LabelledSpan]:
    regions = [each for each in results if "labels" in each.get("value", {})]
    if not all({"start", "end"} <= each["value"].keys() and each["value"]["labels"] for each in regions):
        raise ValueError("a region has no label, or is no span of the text.")
    offsets = Offsets.matching(text, [_claim(each["value"]) for each in regions if "text" in each["value"]])
    statuses = {each.get("id"): status for each in results if (status := _status(each.get("value", {})))}
    spans = []
    for region in regions:
        control, value = region.get("from_name"), region["value"]
        start, end = offsets.ours(value["start"], value["end"])
        found = text[start:end]
        if "text" in value and found.split() != (claimed := _claim(value)[2]).split() and found != value["text"]:
            raise ValueError(
                f"a region says {claimed!r} at {value['start']}-{value['end']}, but the text has {found!r}."
            )
        place, id = {"start": start, "end": end, "text": found}, region.get("id")
        status = None if id is None else statuses.get(id)
        spans += [
            LabelledSpan(id, label, place, control == TRIGGER, control == ARGUMENT, status) for label in value["labels"]
        ]
    return spans


def _claim(value: _Value) -> tuple[int, int, str]:
    """Label Studio writes a line break in a region's text as a backslash and an n."""
    return value["start"], value["end"], str(value["text"]).replace("\\n", "\n")


def _status(value: _Value) -> str | None:
    chosen = [*value.get("choices", ()), *(name for path in value.get("taxonomy", ()) for name in path)]
    return next((name for name in chosen if name in STATUSES), None)


def _unordered(events: list[Record]) -> list[str]:
    return sorted(repr({**event, "arguments": sorted(map(repr, event["arguments"]))}) for event in events)
