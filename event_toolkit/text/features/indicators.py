"""The indicator features of the linear baselines."""

from collections.abc import Iterable
from functools import lru_cache

from event_toolkit.text.features.feature import FEATURES, Feature
from event_toolkit.text.features.lexical import PlaceInWord, by_token, lowered, shifted
from event_toolkit.text.segments import Segment

_TEMPLATES = 13
_NEARBY = 5  # words on each side


@FEATURES.register("character_context")
class CharacterContext(Feature):
    """For a linear model on characters: nearby characters and words."""

    width = _TEMPLATES + 2 * _NEARBY

    def values(self, segment: Segment) -> list[str]:
        words, place = lowered(segment.words), PlaceInWord().values(segment)
        far_left, left, own, right, far_right = (shifted(lowered(segment.tokens), by) for by in range(-2, 3))
        word_before, own_word, word_after = (by_token(segment, shifted(words, by)) for by in (-1, 0, 1))
        templates = [
            [far_left], [left], [own], [right], [far_right],
            [left, own], [own, right], [left, own, right],
            [own, place], [own_word, place], [by_token(segment, list(map(_part_of_speech, words))), place],
            [word_before], [word_after],
        ]  # fmt: skip
        return _indicators(templates, [by_token(segment, column) for column in _nearby(words)])


@FEATURES.register("word_context")
class WordContext(Feature):
    """For a linear model on words: lexical and part-of-speech context, and head characters."""

    width = _TEMPLATES + 2 * _NEARBY

    def values(self, segment: Segment) -> list[str]:
        words = lowered(segment.tokens)
        left, right = shifted(words, -1), shifted(words, 1)
        tag = list(map(_part_of_speech, words))
        left_tag, right_tag = shifted(tag, -1), shifted(tag, 1)
        templates = [
            [words], [left], [right], [left, words], [words, right],
            [tag], [left_tag, tag], [tag, right_tag], [left_tag, words], [words, right_tag],
            [[word[0] for word in words]], [[word[-1] for word in words]], [[word[:2] for word in words]],
        ]  # fmt: skip
        return _indicators(templates, _nearby(words))


def _indicators(templates: Iterable[list[list[str]]], nearby: Iterable[list[str]]) -> list[str]:
    """Each template joins its columns under its own number. Nearby words count alike wherever they stand."""
    columns = [
        [f"{number}:{' '.join(parts)}" for parts in zip(*template, strict=True)]
        for number, template in enumerate(templates)
    ]
    return [value for row in zip(*columns, *nearby, strict=True) for value in row]


def _nearby(words: list[str]) -> list[list[str]]:
    marked = [f"near:{word}" for word in words]
    return [shifted(marked, by) for by in range(-_NEARBY, _NEARBY + 1) if by]


@lru_cache(maxsize=100_000)
def _part_of_speech(word: str) -> str:
    import rjieba

    return rjieba.tag(word)[-1][1]
