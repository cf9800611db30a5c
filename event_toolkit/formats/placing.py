"""Offsets for labels that give only their text, as a person or a language model writes them."""

import re

from event_toolkit.documents import Record

_SENTENCE_END = re.compile(r"[。！？!?\n]")


def placed_event(event: Record, text: str) -> Record:
    """An event whose spans all have `start`, `end` and `text`. Raises ValueError if one has no single place.

    Whatever has another shape is left as it is, for the schema to refuse.
    """
    event, name = dict(event), f"of a {event.get('type')} event"
    trigger = _placed(event.get("trigger"), text, f"the trigger {name}", None)
    if "trigger" in event:
        event["trigger"] = trigger
    arguments = event.get("arguments")
    if isinstance(arguments, dict):
        arguments = [
            {"role": role, **(value if isinstance(value, dict) else {"text": value})}
            for role, values in arguments.items()
            for value in (values if isinstance(values, list) else [values])
            if value not in (None, "")
        ]
    if isinstance(arguments, list):
        near = trigger.get("start") if isinstance(trigger, dict) else None
        event["arguments"] = [
            _placed(each, text, f"the argument {each.get('role')} {name}", near) if isinstance(each, dict) else each
            for each in arguments
        ]
    return event


def _placed(span: object, text: str, name: str, near: object) -> object:
    span = {"text": span} if isinstance(span, str) else span
    if not isinstance(span, dict):
        return span
    start, end, words = _whole(span.get("start")), _whole(span.get("end")), span.get("text")
    if isinstance(start, int) and isinstance(end, int):
        return {"text": text[start:end], **span, "start": start, "end": end}
    if not isinstance(words, str) or end is not None:
        return {"text": "", **span}
    span = dict(span)
    if start is None:
        start = _start_of(words, text, span.pop("occurrence", None), name, near)
    return {**span, "start": start, "end": start + len(words) if isinstance(start, int) else 0}


def _whole(offset: object) -> object:
    """pandas writes 3.0 for 3 in a column that has gaps."""
    return int(offset) if isinstance(offset, float) and offset.is_integer() else offset


def _start_of(words: str, text: str, occurrence: object, name: str, near: object) -> int:
    starts = [match.start() for match in re.finditer(f"(?={re.escape(words)})", text)] if words else []
    if not starts:
        raise ValueError(f"{name}, {words!r}, is not in the text. Copy it exactly as the text has it.")
    if occurrence is not None:
        if type(occurrence) is not int or not 1 <= occurrence <= len(starts):
            raise ValueError(f'{name}, {words!r}, has no "occurrence" {occurrence!r}. Count from 1 to {len(starts)}.')
        return starts[occurrence - 1]
    candidates = starts
    if len(starts) > 1 and isinstance(near, int):
        candidates = [start for start in starts if not _SENTENCE_END.search(text, min(start, near), max(start, near))]
    if len(candidates) != 1:
        raise ValueError(
            f"{name}, {words!r}, is in the text {len(starts)} times. "
            f'Say which, counting from 1: {{"text": "{words}", "occurrence": 2}}.'
        )
    return candidates[0]
