import re

import pytest

from event_toolkit import Argument, Document, Event, Span
from event_toolkit.postprocessing.document_dates import iso_date
from event_toolkit.postprocessing.times import resolve_times

WEDNESDAY = "2021-03-10"


def value(marked, date=WEDNESDAY, status="actual", role="Time"):
    """The time is in brackets, or is the whole of `marked`."""
    before, time, after = re.split(r"[\[\]]", marked) if "[" in marked else ("", marked, "")
    text = f"{before}{time}{after}辞职"
    argument = Argument(len(before), len(before + time), time, role)
    event = Event("Resign", Span(len(text) - 2, len(text), "辞职"), (argument,), status=status)
    return resolve_times(Document(text, [event], date=date)).events[0].arguments[0].value


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ("昨天 昨晚 昨日凌晨3时许 星期二 當地時間週二晚間 本周二 9日 三月九日 本月9号 周二（3月9日）", "2021-03-09"),
        ("上周五 上个周五 上个星期五 周五 3月5日 ３月５日下午 五天前 2021/3/5 二〇二一年三月五日", "2021-03-05"),
        ("去年12月 12月底 三个月前 2020年12月份", "2020-12"),
        ("上个月 上月中旬 今年2月 2月下半月", "2021-02"),
        ("前年 两年前 2019年 2019年夏天 大约2019年 2019年下半年起", "2019"),
        ("12月31日 去年十二月三十一日", "2020-12-31"),
        ("上周 上星期早些时候", "2021-W09"),
        ("上周末 上個週末 周末", "2021-03-06/2021-03-07"),
        ("3月1日至3日 3月1到3日", "2021-03-01/2021-03-03"),
        ("他3月2日到案，[当天下午] 3月2日起", "2021-03-02"),
        ("近日 当天 当时 两三天前 2019年以来 每周一 农历正月初五 2月30日 3月20日 去年5日 1990年代 三年 13月 0月", None),
        ("2019年3月他上任，[5月] 3月5日或6日", None),
    ],
)
def test_times_of_past_events(times, expected):
    assert {time: value(time) for time in times.split()} == dict.fromkeys(times.split(), expected)


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (
            "2月28日他被捕，[次日凌晨] 上周日他被捕，[翌日] 2月28日他被捕，[第二天]",
            ["2021-03-01", "2021-03-08", "2021-03-01"],
        ),
        ("3月2日他到案，[同天] 3月2日他到案，[當天稍後] [星期一早晨]", ["2021-03-02", "2021-03-02", "2021-03-08"]),
        (
            "2016年9月他被捕，[同年11月2日] 去年5月他被捕，[同年] 2016年底他被捕，[隔年二月]",
            ["2016-11-02", "2020", "2017-02"],
        ),
        ("3月5日他被拘留十日，[当天] 他3月1日抵达，3月5号离开，[当天]", ["2021-03-05", "2021-03-05"]),
        ("他3月1日抵达，前天离开，[当天] 他二〇一九年三月五日抵达，[次日]", ["2021-03-08", "2019-03-06"]),
        ("上月5日至3月8日 上周五至3月9日", ["2021-02-05/2021-03-08", "2021-03-05/2021-03-09"]),
        ("本日 去夏", ["2021-03-10", "2020"]),
    ],
)
def test_a_time_counts_from_the_one_before_it(times, expected):
    assert list(map(value, times.split())) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "[次日]",
        "3月2日他被捕。\n[次日]",
        "3月2日他被捕，获释后[第二天]",
        "3月2日他被捕，三天后获释，[次日]",
        "警方3月2日通报，他作案逃跑，[次日]",
        "今天他被捕，[次日]",
        "3月2日他被捕，[当天之前]",
        "2016年他被捕，次年获释，[次年]",
        "2016年他被捕，关了三年，[同年]",
        "2016年他回忆，[当年]",
        "1990年代他被捕，[次年]",
        "公元前1046年他被捕，[次年]",
    ],
)
def test_a_time_whose_starting_point_is_unclear_gets_no_value(marked):
    assert value(marked) is None


@pytest.mark.parametrize("status", [None, "possible"])
def test_a_plan_lies_ahead(status):
    values = [value(f"他将于[{time}]", status=status) for time in ("周五", "1月5日", "下周一", "明年")]
    assert values == ["2021-03-12", "2022-01-05", "2021-03-15", "2022"]
    ranges = [value(f"他将于[{time}]", status=status) for time in ("今日至3月15日", "今天至周五")]
    assert ranges == ["2021-03-10/2021-03-15", "2021-03-10/2021-03-12"]


def test_without_the_documents_date_nothing_is_guessed():
    assert [value(time, None) for time in ("昨天", "3月5日", "2020年3月5日")] == [None, None, "2020-03-05"]
    assert value("昨天", "3/10/2021") is None


def test_last_week_is_not_clear_on_a_sunday():
    assert value("上周二", "2021-03-14") is None


def test_only_the_events_own_time_gets_a_value():
    roles = ("Time-Within", "date", "披露时间", "Sentence")
    assert [value("2020年", role=role) for role in roles] == ["2020", "2020", "2020", None]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["2021/3/10", "2021年3月10日 星期三", "２０２１.03.10", "20210310", "10 March 2021"], "2021-03-10"),
        (["2021-03-10T20:05:00+08:00", "2021/3/10 下午8:05", "Wed, 10 Mar 2021 20:05:00 GMT"], "2021-03-10T20:05:00"),
        (["25/12/2021", "12/25/2021"], "2021-12-25"),
        (["3/10/2021", "21/3/10", "2021-02-30", "2021-03", "3月10日", "44265", "", "未知"], None),
    ],
)
def test_dates_of_documents(typed, expected):
    assert list(map(iso_date, typed)) == [expected] * len(typed)


def test_the_examples_of_the_docs(root):
    page = (root / "docs/tables.md").read_text(encoding="utf-8").partition("## Times")[2]
    examples = re.findall(r"^\| (?:([^|]+) \| )?([^|]+) \| `(\d.+)` \|$", page, re.MULTILINE)
    assert len(examples) == 12
    for before, times, expected in examples:
        marked = [f"{before}，[{time}]" if before else time for time in times.split(", ")]
        assert {value(time.replace("将于周五", "将于[周五]"), status=None) for time in marked} == {expected}
