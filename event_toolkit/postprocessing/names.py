"""Whether an argument names something, and whether two arguments name the same thing."""

import re
from functools import lru_cache

from event_toolkit.text.normalising import normalise

_PRONOUN = re.compile(
    r"[他她它我你您]们?|[他她]俩|其|自己|本人|对方|双方|[前后]者|[两二]人|此人|当地|[这那][里儿]|当[天日晚时]"
    r"|(?:该|此|上述|这|那|其(?!他|中)).{1,6}|本?(?:公司|集团)"
)


@lru_cache(maxsize=4096)
def comparable(text: str) -> str:
    """The text in simplified script and lower case, without punctuation."""
    return re.sub(r"[^\w.]", "", normalise(text).text.lower())


def is_pronoun(text: str) -> bool:
    """Whether it only points at a name, as 他 and 该公司 do."""
    return _PRONOUN.fullmatch(comparable(text)) is not None


def is_part_of(text: str, other: str) -> bool:
    """Whether `other` says the same, and perhaps more: 特朗普 is part of 美国总统特朗普, but 3人 is no part of 13人."""
    short, long = comparable(text), comparable(other)
    if not short or (place := long.find(short)) < 0:
        return False
    before, after = long[:place], long[place + len(short) :]
    return not any(_NUMBER.fullmatch(edge) for edge in (before[-1:] + short[0], short[-1] + after[:1]))


_NUMBER = re.compile(r"[\d.一二两三四五六七八九十百千万亿]{2}")
