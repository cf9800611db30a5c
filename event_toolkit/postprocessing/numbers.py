"""The values of numbers in Chinese text."""

import re
from contextlib import suppress

_AMOUNT = re.compile(
    r"(?:(\d+(?:\.\d+)?)|(?<![数几十百千])([一二两三四五六七八九十][一二三四五六七八九十百千零]*+)(?=[人名位万亿]))[多余]?([万亿]*)"
)


def amounts(text: str) -> list[float]:
    """The numbers that a text states, by value: 150,000,000 for 1.5亿元, and 3 for 三人."""
    values = []
    for digits, numeral, scale in _AMOUNT.findall(text):
        with suppress(ValueError, OverflowError):  # such as 两三名
            values.append(float(digits or value_of(numeral)) * 1e4 ** (scale.count("万") + 2 * scale.count("亿")))
    return values


def value_of(numeral: str) -> float:
    """25 for 二十五. A ValueError if it is no numeral."""
    import cn2an

    return cn2an.cn2an(numeral.replace("〇", "零"), "normal")
