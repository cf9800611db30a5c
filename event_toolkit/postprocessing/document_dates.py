"""The date on which a document was written, from the ways in which people type it."""

import re
import unicodedata
import warnings
from datetime import datetime
from functools import lru_cache

_YEAR_MONTH_DAY = re.compile(r"(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})(?!\d) ?[日号號]?(.*)")
_CLOCK = re.compile(r"(\d{1,2})[:时時点點](\d\d)(?::(\d\d))?")
_AFTERNOON = re.compile("下午|晚|PM", re.IGNORECASE)


@lru_cache(maxsize=4096)
def iso_date(typed: str) -> str | None:
    """`2021-03-10`, with any time of day, for `2021/3/10`, `2021年3月10日`, `10 March 2021` and the like.

    None if it is no day, or could be two, as `3/10/2021` could.
    """
    typed = unicodedata.normalize("NFKC", typed).strip()
    try:
        moment = _year_first(match) if (match := _YEAR_MONTH_DAY.match(typed)) else _any_order(typed)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=None, microsecond=0).isoformat().removesuffix("T00:00:00")


def _year_first(match: re.Match[str]) -> datetime:
    year, month, day = map(int, match.groups()[:3])
    hour, minute, second = map(int, clock.groups("0")) if (clock := _CLOCK.search(match[4])) else (0, 0, 0)
    if re.search("上午|凌晨|AM", match[4], re.IGNORECASE) or _AFTERNOON.search(match[4]):
        hour = hour % 12 + 12 * bool(_AFTERNOON.search(match[4]))
    return datetime(year, month, day, hour, minute, second)


def _any_order(typed: str) -> datetime:
    """Read it twice, with other guesses each time. If both agree, no guess was needed."""
    from dateutil.parser import parse

    if re.fullmatch(r"(19|20)\d{6}(\d{4}|\d{6})?", typed):
        return parse(typed)
    with warnings.catch_warnings(action="ignore"):  # about the names of time zones
        one = parse(typed, default=datetime(2000, 1, 1))
        other = parse(typed, default=datetime(2004, 3, 2), dayfirst=True, yearfirst=not re.search(r"\d{4}", typed))
    if one != other:
        raise ValueError(typed)
    return one
