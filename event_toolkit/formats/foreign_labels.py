"""Signs that a record without `events` is labelled all the same, in a shape that no format here reads."""

import re

from event_toolkit.documents import Record
from event_toolkit.formats.bio_tags import OUTSIDE, TAG

_LABEL_KEY = re.compile(
    r"(?i)label|event|(?<!negative_)trigger|annotation|span|mention|entit|spo_list|事件|触发词|标注"
)
_OFFSET_KEY = re.compile(r"(^|_)(start|begin|offset)(_?(idx|index|offset|pos|char))?$", re.IGNORECASE)


def key_with_labels(record: Record) -> str | None:
    """The first key that holds spans, tags, or objects under a name such as `labels`."""
    return next((key for key, value in record.items() if _holds_labels(key, value)), None)


def _holds_labels(key: str, value: object) -> bool:
    if key.lower() in ("trigger", "triggers", "trigger_word", "触发词"):
        return bool(value)
    if isinstance(value, dict):
        return bool(value and _LABEL_KEY.search(key))
    if not isinstance(value, list) or not value:
        return False
    if all(isinstance(each, str) for each in value):
        return OUTSIDE in value and len(value) > 1 and all(map(TAG.fullmatch, value))
    return any(isinstance(each, dict | list) and (_LABEL_KEY.search(key) or _is_span(each)) for each in value)


def _is_span(value: dict | list) -> bool:
    if isinstance(value, dict):
        return any(_OFFSET_KEY.search(key) and isinstance(each, int) for key, each in value.items())
    return sum(type(each) is int for each in value) == 2 and any(isinstance(each, str) for each in value)
