"""Whether an argument names something, and whether two arguments name the same thing."""

import re
from functools import lru_cache
from itertools import product

from event_toolkit.text.normalising import normalise

_PRONOUN = re.compile(
    r"[他她它我你您]们?|[他她]俩|其|自己|本人|对方|双方|[前后]者|[两二]人|此人|当地|[这那][里儿]|当[天日晚时]"
    r"|(?:该|此|上述|这|那[一两些个名位家起场次座艘辆架批]|其(?!他|中)).{1,6}|本?(?:公司|集团)"
)
_NUMBER = re.compile(r"[\d.一二两三四五六七八九十百千万亿]{2}")
_NAMED_BY_FORM = re.compile("(.{1,4}?)(?:有限)?(?:公司|集团|银行)|(.{1,2})(?:先生|女士)|(.)某.?")
_VAGUE = ("一", "两", "多", "某", "这", "该")


@lru_cache(maxsize=4096)
def comparable(text: str) -> str:
    """The text in simplified script and lower case, without punctuation."""
    return re.sub(r"[^\w.]", "", normalise(text).text.lower())


def is_pronoun(text: str) -> bool:
    """Whether it only points at a name, as 他 and 该公司 do."""
    return _PRONOUN.fullmatch(comparable(text)) is not None


def is_part_of(text: str, other: str) -> bool:
    """Whether `other` says the same, and perhaps more, as 美国总统特朗普 does of 特朗普.

    3人 is no part of 13人, 张三 none of 张三的妻子, and 李明 none of 李明华.
    """
    short, long = comparable(text), comparable(other)
    if not short or (place := long.find(short)) < 0:
        return False
    before, after = long[:place], long[place + len(short) :]
    if after.startswith("的") or (len(short) > 1 and len(after) == 1 and not before and _is_one_persons_name(long)):
        return False
    return not any(_NUMBER.fullmatch(edge) for edge in (before[-1:] + short[0], short[-1] + after[:1]))


def are_other_names(texts: list[str], others: list[str]) -> bool:
    """Whether both sides have proper names, and none is the same as one of the other side, or short for it."""
    names, other_names = ([name for text in side for name in _proper_names(text)] for side in (texts, others))
    pairs = [
        *product(names, others),
        *product(other_names, texts),
        *product(texts, other_names),
        *product(others, names),
    ]
    return bool(names and other_names) and not any(_is_short_for(*pair) for pair in pairs)


@lru_cache(maxsize=4096)
def _proper_names(text: str) -> list[str]:
    import rjieba

    if (named := _NAMED_BY_FORM.fullmatch(text)) and not text.startswith(_VAGUE):
        return [next(filter(None, named.groups()))]
    return [word for word, tag in rjieba.tag(text) if tag in ("nr", "nrfg", "nrt", "ns", "nt", "nz", "eng")]


def _is_one_persons_name(text: str) -> bool:
    import rjieba

    return [tag in ("nr", "nrfg") for _, tag in rjieba.tag(text)] == [True]


def _is_short_for(short: str, long: str) -> bool:
    """世行 is short for 世界银行."""
    rest = iter(long)
    return all(character in rest for character in short)
