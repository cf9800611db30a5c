"""Features of a token itself, and of the word that holds it."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, repeat

from event_toolkit.text.features.feature import FEATURES, Feature
from event_toolkit.text.segments import Segment

EDGE = "<edge>"
#: What a base encoder reads.
BASE_FEATURES = ("base_token", "base_word", "base_place")
_REPEATS = (("only", "first"), ("last", "middle"))


@FEATURES.register("tokens")
class Tokens(Feature):
    """The word or character, in lower case."""

    def values(self, segment: Segment) -> list[str]:
        return lowered(segment.tokens)


@FEATURES.register("bigram")
class Bigram(Feature):
    """Each token with the next."""

    def values(self, segment: Segment) -> list[str]:
        tokens = lowered(segment.tokens)
        return list(map(str.__add__, tokens, shifted(tokens, 1)))


@FEATURES.register("repeat")
class Repeat(Bigram):
    """Whether the token's bigram is the only one of its kind in the sentence, or the first, a middle one or the last.

    A corpus often labels only one of a word's occurrences, which a BiLSTM is slow to tell apart.
    """

    def values(self, segment: Segment) -> list[str]:
        places = list(enumerate(super().values(segment)))
        last, first = ({bigram: place for place, bigram in order} for order in (places, places[::-1]))
        return [_REPEATS[first[bigram] < place][place < last[bigram]] for place, bigram in places]


@FEATURES.register("word")
class Word(Feature):
    """The word that holds each token."""

    def values(self, segment: Segment) -> list[str]:
        return by_token(segment, lowered(segment.words))


@FEATURES.register("place_in_word")
class PlaceInWord(Feature):
    """B, M, E or S: the token begins its word, is in its middle, ends it, or is all of it."""

    def values(self, segment: Segment) -> list[str]:
        return list("".join(map(_places, segment.word_lengths)))


@FEATURES.register("word_window")
class WordWindow(Feature):
    """The word before each token's word, that word, and the word after."""

    width = 3

    def values(self, segment: Segment) -> list[str]:
        columns = [by_token(segment, shifted(lowered(segment.words), by)) for by in (-1, 0, 1)]
        return [value for row in zip(*columns, strict=True) for value in row]


@FEATURES.register("base_token")
class BaseToken(Tokens):
    """`tokens`, in the vocabulary of pretrained vectors."""

    counts_values = False


@FEATURES.register("base_word")
class BaseWord(Word):
    """`word`, in the vocabulary of pretrained vectors."""

    counts_values = False


@FEATURES.register("base_place")
class BasePlace(PlaceInWord):
    """`place_in_word`, in the vocabulary of a base encoder."""

    counts_values = False


def lowered(values: Sequence[str]) -> list[str]:
    """Each value in lower case."""
    return list(map(str.lower, values))


def by_token(segment: Segment, by_word: Sequence[str]) -> list[str]:
    """Each word's value, repeated for each of its tokens."""
    if len(by_word) == len(segment.tokens):
        return list(by_word)
    return list(chain.from_iterable(map(repeat, by_word, segment.word_lengths)))


def shifted(values: list[str], by: int) -> list[str]:
    """For each place, the value `by` places further on, or EDGE."""
    edge = [EDGE] * abs(by)
    return (values + edge)[by:] if by >= 0 else (edge + values)[: len(values)]


@cache
def _places(length: int) -> str:
    return "S" if length == 1 else f"B{'M' * (length - 2)}E"
