"""Values in ISO 8601 for the times of events: 昨天 in an article of 2021-03-10 is 2021-03-09."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal

from event_toolkit.documents import Argument, Document, Event
from event_toolkit.postprocessing.document_dates import iso_date
from event_toolkit.postprocessing.time_references import find_reference
from event_toolkit.postprocessing.time_words import Time, read_times

_TIME_ROLE = re.compile(r"time(?:[-_](?:within|holds))?|date|.{0,4}(?:时间|時間|日期)", re.IGNORECASE)
_FUTURE = re.compile("[将將]|定[于於]|计划|計[劃畫]|预计|預計|[拟擬]")
_CLAUSE_END = re.compile("[，,。；;！!？?\n]")
_YEAR_AND_MONTH = re.compile(r"(去|[12]\d{3})年(\d\d?)月")
_LOOK_BACK = 200  # characters

#: Where the event lies, seen from the document's date.
_Direction = Literal["past", "future", "either"]


def is_time(argument: Argument) -> bool:
    return _TIME_ROLE.fullmatch(argument.role) is not None


def resolve_times(document: Document) -> Document:
    """The document with a `value` on each time that its text and its date settle. Other times get none."""
    if not any(is_time(argument) for event in document.events for argument in event.arguments):
        return document
    written = iso_date(document.date) if document.date else None
    today = date.fromisoformat(written[:10]) if written else None

    def resolved(argument: Argument, event: Event) -> Argument:
        if argument.value is not None or not is_time(argument):
            return argument
        before = document.text[max(0, argument.start - _LOOK_BACK) : argument.start].rpartition("\n")[2]
        direction = _direction(document.text, event, argument)
        try:
            text = _spelled_out(argument.text, today, direction, before)
            values = [_value(time, today, direction, before) for time in read_times(text)]
        except (ValueError, OverflowError):  # no such day
            return argument
        ends = list(filter(None, values))
        return replace(argument, value="/".join(ends)) if ends and values == sorted(ends) else argument

    events = [
        replace(event, arguments=tuple(resolved(argument, event) for argument in event.arguments))
        for event in document.events
    ]
    return replace(document, events=events)


def overlap(value: str, other: str) -> bool:
    """Whether two values have a day in common."""
    (start, end), (other_start, other_end) = _bounds(value), _bounds(other)
    return start <= other_end and other_start <= end


def _bounds(value: str) -> tuple[str, str]:
    """Two strings between which the value's days sort."""
    first, last = value.split("/")[0], value.split("/")[-1]
    with suppress(ValueError):
        first = str(date.fromisoformat(f"{first}-1")) if "W" in first else first
        last = str(date.fromisoformat(f"{last}-7")) if "W" in last else last
    return first, f"{last}~"


def _direction(text: str, event: Event, time: Argument) -> _Direction:
    if event.status == "actual":
        return "past"
    start, end = min(time.start, event.trigger.start), max(time.end, event.trigger.start)
    clause = _CLAUSE_END.split(text[max(0, start - 10) : start])[-1] + text[start : min(end, start + _LOOK_BACK)]
    return "future" if _FUTURE.search(clause) else "past" if event.status is None else "either"


def _spelled_out(text: str, today: date | None, direction: _Direction, before: str) -> str:
    """次年5月 after 2019年 is 2020年5月. A time that counts from no known day or year stays as it is."""
    if not (reference := find_reference(text, before)) or not (times := read_times(reference.anchor)):
        return text
    if reference.step and direction == "future":
        direction = "either"  # the day before a planned one may be past
    if not (anchor := _value(times[0], today, direction, before)):
        return text
    if reference.unit == "year":
        return f"{int(anchor) + reference.step}年{reference.rest}"
    day = date.fromisoformat(anchor) + timedelta(reference.step)
    if reference.step and direction == "past" and today and day > today:
        return text
    return day.isoformat()


def _value(time: Time, today: date | None, direction: _Direction, before: str) -> str | None:
    """`before` is the text that leads up to the time."""
    if time.year:
        return _iso(time.year, time.month, time.day)
    if today is None:
        return None
    if time.unit:
        return _relative(time, today)
    if time.weekday is not None:
        return _weekday(time.weekday, today, direction)
    if time.month is None:
        steps = {"past": range(1, -15, -1), "future": range(15), "either": range(-3, 8)}[direction]
        return next((day.isoformat() for step in steps if (day := today + timedelta(step)).day == time.day), None)
    if (year := _year_of_month(time.month, time.day, today, direction)) is None:
        return None
    # After 2019年3月, a bare 5月 may well be of 2019 too.
    for told_year, told_month in _YEAR_AND_MONTH.findall(before)[-1:]:
        told = today.year - 1 if told_year == "去" else int(told_year)
        if told != year and int(told_month) <= time.month != today.month:
            return None
    return _iso(year, time.month, time.day)


def _relative(time: Time, today: date) -> str | None:
    if time.unit == "year":
        return _iso(today.year + time.offset, time.month, time.day)
    if time.unit == "month":
        year, month = divmod(12 * today.year + today.month - 1 + time.offset, 12)
        return _iso(year, month + 1, time.day)
    if time.unit == "day":
        return (today + timedelta(time.offset)).isoformat()
    if today.weekday() == 6 and time.offset <= 0:
        return None  # for some writers a Sunday ends the week, and for others it starts the next
    monday = today + timedelta(7 * time.offset - today.weekday())
    return f"{monday:%G-W%V}" if time.weekday is None else (monday + timedelta(time.weekday)).isoformat()


def _weekday(weekday: int, today: date, direction: _Direction) -> str | None:
    steps = {"past": range(-6, 1), "future": range(-1, 6), "either": range(-1, 4)}[direction]
    return next((day.isoformat() for step in steps if (day := today + timedelta(step)).weekday() == weekday), None)


def _year_of_month(month: int, day: int | None, today: date, direction: _Direction) -> int | None:
    """A day's grace is given, since the document's date may be that of another time zone."""
    is_later_this_month = month == today.month and (day or 0) > today.day + 1
    steps = {"past": range(-11, 1), "future": range(-1, 11), "either": range(-2, 7)}[direction]
    if direction == "past" and is_later_this_month:
        return None
    months = (12 * today.year + today.month - 1 + step for step in steps)
    return next((count // 12 for count in months if count % 12 + 1 == month), None)


def _iso(year: int, month: int | None, day: int | None) -> str:
    return date(year, month or 1, day or 1).isoformat()[: 10 if day else 7 if month else 4]
