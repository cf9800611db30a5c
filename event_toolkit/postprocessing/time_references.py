"""Times that count from an earlier time in the text, as 当天, 次日 and 同年5月 do."""

import re
from typing import Literal, NamedTuple

from event_toolkit.text.normalising import normalise

_REFERENCE = re.compile(
    r"""(?: (?P<same> 同 | (?:当|同一)(?!年) ) | [次翌隔] | 第[二2] )  # 当年 may mean just "back then"
        (?P<unit>[天日晚年]) (?! .*(?:[至到]|[之以][前后来]) ) (?P<rest>.*)""",
    re.VERBOSE,
)
_NUMBER = r"[\d〇零一二三四五六七八九十]"
_NAMED = {
    "day": re.compile(
        rf"(?:{_NUMBER}+年|[今去明前]年)?(?:{_NUMBER}+月|[本上下]个?月){_NUMBER}+[日号]"
        rf"|(?<!{_NUMBER})(?<!拘留|为期|长达|连续){_NUMBER}+日(?!内)"  # a day of the month, but no duration
        r"|[本上下]?个?(?:星期|周)[一二三四五六日天]|[昨今明][天日]|(?<![目日此之以])前天"
    ),
    "year": re.compile(r"(?<![\d前])[12]\d{3}年(?!代)|[今去明]年"),
}
# After one of these, the story may have left the named time, or that time was only when somebody spoke.
_MOVES_ON = {
    "day": re.compile("[天日周月年][后前]|[次翌隔][天日]|第.天|[年月]|[昨今前][晚夜]|[说称]|表示|通报|报道|获悉"),
    "year": re.compile("(?<![同当])年(?![初底末])|世纪|岁|后来"),
}


class Reference(NamedTuple):
    """次年5月 after 2019年 has the anchor 2019年, the unit "year", the step 1 and the rest 5月."""

    anchor: str
    unit: Literal["day", "year"]
    step: int
    rest: str


def find_reference(text: str, before: str) -> Reference | None:
    """How the time `text` counts from the last day or year that is named `before` it, if it plainly does."""
    if not (match := _REFERENCE.fullmatch(normalise(text).text)):
        return None
    before = normalise(before).text
    unit: Literal["day", "year"] = "year" if match["unit"] == "年" else "day"
    if not (anchors := list(_NAMED[unit].finditer(before))):
        return None
    step = 0 if match["same"] else 1
    # 获释后第二天 counts from the release, whenever that was.
    if (step or unit == "year") and (
        _MOVES_ON[unit].search(before, anchors[-1].end()) or before.endswith(("的", "后"))
    ):
        return None
    return Reference(anchors[-1][0], unit, step, match["rest"])
