"""What a Chinese time expression says, before the document's date is known.

dateparser reads the relative words, such as 昨天 and 上个月, and cn2an the numerals. Neither reads a compound such as
去年12月 or 上周五, so it is cut into those parts here.
"""

import re
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

from event_toolkit.postprocessing.numbers import value_of
from event_toolkit.text.normalising import normalise

_NUMERAL = re.compile(
    r"(?<![周期拜〇零一二两三四五六七八九十])[〇零一二两三四五六七八九十]+(?=[年月日号天点时分]|个月)"
)
_SYNONYMS = {
    r"([昨今明])(?:日|晚|夜|早|晨)(?:[上间晨])?": r"\1天",
    r"个?(?:星期|礼拜|周)": "周",
    r"这个?(?=[周月])": "本",
    r"(?<![上下])([上下])月": r"\1个月",
    r"^([12]\d{3})$": r"\1年",
    r"本年度?": "今年",
    r"^本日": "今天",
    r"^([今去])(?=[春夏秋])": r"\1年",
    r"^前年": "2年前",
    r"^后年": "2年后",
    r"之前$|以前$": "前",
    r"起$|开始$": "",
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)": r"\1年\2月\3日",
    r".*\((\d[\d年]*月\d+[日号])\)?.*": r"\1",
    r"(?<=\d[日号])\(?周.\)?|周.,?(?=\d+月)": "",
}
# A time zone, a time of day, and a part of a month or year. The value is the whole day, month or year.
_DETAILS = re.compile(
    r"^(?:[在于]|大?约在?|.{2,5}时间)|[的 ,]|份|[上中下]午|凌晨|清晨|早[上晨间]"
    r"|[傍夜]晚|晚[上间]?(?!些)|[深午半]夜|夜[间里]?|[早晚]些时候|稍早|(?<!周)一早"
    r"|\d+[点时:](?:\d+分?|半|钟)?(?:许|左右|多)?|(?<=[年月])(?:[年月]?[初底末中]|[上中下]旬|[上下]半[年月]|[春夏秋][天季]?|间)$"
)
_TIME = re.compile(
    r"""(?: (?P<year>[12]\d{3})年
          | (?P<relative>[今去明]年 | [本上下]个?[月周] | 大?[昨今明前后]天 | \d{1,3}(?:天|个月|年)前 | 2年后) )?
        (?: (?P<month>\d\d?)月 )? (?: (?P<day>\d\d?)[日号] )?
        (?: 周? (?<=周) (?P<weekday>[一二三四五六日天]) )?""",
    re.VERBOSE,
)
_RANGE = re.compile(r"[从自]?(.+?)(?:[至到~—]|(?<=[年月日号])-)(.+?)(?:期间|之间)?")
_WEEKEND = re.compile("^([本这上下]?个?周)末$")
_MAX_LENGTH = 50
_ANY_DAY = datetime(2000, 6, 14)


class Time(NamedTuple):
    """The parts that were said. 去年3月 has the unit "year", the offset -1 and the month 3. Monday is 0."""

    year: int | None
    month: int | None
    day: int | None
    weekday: int | None
    unit: str | None = None
    offset: int = 0


@lru_cache(maxsize=4096)
def read_times(text: str) -> tuple[Time, ...]:
    """One day, week, month or year, or the two ends of a range. Nothing for 近日, 当天, 2019年以来 and the like."""
    if len(text) > _MAX_LENGTH:
        return ()
    try:
        text = _NUMERAL.sub(_digits, normalise(text).text)
    except ValueError:  # such as 两三天
        return ()
    if not (ends := _RANGE.fullmatch(_WEEKEND.sub(r"\1六至周日", text))):
        return (time,) if (time := _read_time(text)) else ()
    unit = ends[2][-1] if ends[1][-1].isdigit() else ""  # 17到19日
    first, last = _read_time(ends[1] + unit), _read_time(ends[2])
    if not (first and last):
        return ()
    completed = first._replace(month=last.month or first.month, day=last.day, weekday=last.weekday)
    is_short = not (last.year or last.unit) and first.unit != "day" and _is_whole(completed)  # 2021年3月5日至8日
    return first, completed if is_short else last


def _read_time(text: str) -> Time | None:
    for pattern, replacement in _SYNONYMS.items():
        text = re.sub(pattern, replacement, text)
    if not (match := _TIME.fullmatch(_DETAILS.sub("", text))) or not match[0]:
        return None
    year, month, day = (int(match[name]) if match[name] else None for name in ("year", "month", "day"))
    weekday = min("一二三四五六日天".index(match["weekday"]), 6) if match["weekday"] and not day else None
    time = Time(year, month, day, weekday, *_offset(match["relative"]))
    return time if _is_whole(time) and bool(time.unit) == bool(match["relative"]) and 0 not in time[:3] else None


def _is_whole(time: Time) -> bool:
    """Whether its parts go together, as those of 去年5日 do not."""
    year, month, day, weekday, unit, _ = time
    by_unit = {
        None: (month or not (year and day)) and not (weekday is not None and (year or month)),
        "year": (month or not day) and weekday is None,
        "month": not month and weekday is None,
        "week": not (month or day),
        "day": not (month or day),
    }
    return bool(by_unit[unit])


def _digits(numeral: re.Match[str]) -> str:
    if len(numeral[0]) in (2, 3) and "十" not in numeral[0]:
        raise ValueError(numeral[0])
    return str(int(value_of(numeral[0])))


@cache
def _offset(relative: str | None) -> tuple[str | None, int]:
    """The unit of a relative word, and by how many of them it moves a date."""
    if relative is None or (then := (parsed := _parser().get_date_data(relative)).date_obj) is None:
        return None, 0
    years, days = then.year - _ANY_DAY.year, (then - _ANY_DAY).days
    offsets = {"year": years, "month": 12 * years + then.month - _ANY_DAY.month, "week": days // 7, "day": days}
    return parsed.period, offsets[parsed.period]


@cache
def _parser() -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(["zh"], settings={"RELATIVE_BASE": _ANY_DAY, "PARSERS": ["relative-time"], "TIMEZONE": "UTC"})
