"""Values in ISO 8601 for the times of events: 昨天 in an article of 2021-03-10 is 2021-03-09."""

import re
from dataclasses import replace
from datetime import date, timedelta

from event_toolkit.documents import Argument, Document, Event
from event_toolkit.postprocessing.document_dates import iso_date
from event_toolkit.postprocessing.time_words import Time, read_time

_TIME_ROLE = re.compile(r"time(?:[-_](?:within|holds))?|date|.{0,4}(?:时间|時間|日期)", re.IGNORECASE)
_FUTURE = re.compile("[将將]|定[于於]|计划|計[劃畫]|预计|預計|[拟擬]")
_CLAUSE_END = re.compile("[，,。；;！!？?\n]")
_YEAR = re.compile(r"((?:1[89]|20)\d\d)年")


def is_time(argument: Argument) -> bool:
    return _TIME_ROLE.fullmatch(argument.role) is not None


def resolve_times(document: Document) -> Document:
    """The document with a `value` on each time that its text and its date settle. Other times get none."""
    if not any(is_time(argument) for event in document.events for argument in event.arguments):
        return document
    written = iso_date(document.date) if document.date else None
    today = date.fromisoformat(written[:10]) if written else None

    def resolved(argument: Argument, event: Event) -> Argument:
        if argument.value is None and is_time(argument) and (time := read_time(argument.text)):
            before = document.text[max(0, argument.start - 200) : argument.start]
            try:
                return replace(argument, value=_value(time, today, _is_future(document, event, argument), before))
            except (ValueError, OverflowError):  # no such day
                pass
        return argument

    events = [
        replace(event, arguments=tuple(resolved(argument, event) for argument in event.arguments))
        for event in document.events
    ]
    return replace(document, events=events)


def _is_future(document: Document, event: Event, time: Argument) -> bool | None:
    """None if it is not known."""
    if event.status == "actual":
        return False
    start, end = min(time.start, event.trigger.start), max(time.end, event.trigger.start)
    clause = _CLAUSE_END.split(document.text[max(0, start - 10) : start])[-1] + document.text[start:end]
    return True if _FUTURE.search(clause) else False if event.status is None else None


def _value(time: Time, today: date | None, is_future: bool | None, before: str) -> str | None:
    if time.year:
        return _iso(time.year, time.month, time.day)
    if today is None:
        return None
    if time.unit:
        return _relative(time, today)
    if time.weekday is not None:
        ahead = (time.weekday - today.weekday()) % 7
        if is_future is None and ahead:
            return None
        return (today + timedelta(ahead if is_future or not ahead else ahead - 7)).isoformat()
    years = _YEAR.findall(before.rpartition("\n")[2])
    if years and int(years[-1]) < today.year:
        return None  # a story about another year
    return _nearest(time, today, is_future)


def _relative(time: Time, today: date) -> str | None:
    if time.unit == "year":
        return _iso(today.year + time.offset, time.month, time.day)
    if time.unit == "month":
        year, month = divmod(12 * today.year + today.month - 1 + time.offset, 12)
        return _iso(year, month + 1, time.day)
    if time.unit == "day":
        return (today + timedelta(time.offset)).isoformat()
    monday = today + timedelta(7 * time.offset - today.weekday())
    return f"{monday:%G-W%V}" if time.weekday is None else (monday + timedelta(time.weekday)).isoformat()


def _nearest(time: Time, today: date, is_future: bool | None) -> str | None:
    """A month without its year, or a day without its month."""
    if time.month:
        ahead = (time.month - today.month) % 12
        is_later = bool(ahead) or (time.day or 0) > today.day + 1
        if is_future is None:
            is_future = ahead <= 3 if not 3 < ahead < 9 else None
        if is_future is None:
            return None
        months = ahead if is_future or not is_later else ahead - 12
        return _iso((12 * today.year + today.month - 1 + months) // 12, time.month, time.day)
    days = (today + timedelta(step if is_future else 1 - step) for step in range(15))
    return next((day.isoformat() for day in days if day.day == time.day and is_future is not None), None)


def _iso(year: int, month: int | None, day: int | None) -> str:
    return date(year, month or 1, day or 1).isoformat()[: 10 if day else 7 if month else 4]
