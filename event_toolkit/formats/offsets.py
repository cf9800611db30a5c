"""The ways in which labelling tools count characters, and offsets between them and our code points."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import accumulate


class Counting(Enum):
    CODE_POINTS = "code points"
    #: As JavaScript counts: an emoji or a rare character is two.
    UTF_16 = "UTF-16 units"
    #: A CRLF is one, as it is in a file that was read with universal newlines.
    NEWLINES = "code points, with CRLF as one"
    #: What a reader sees as one character: a CRLF, a letter with its accent, or a family of emoji.
    GRAPHEMES = "grapheme clusters"


class Offsets:
    """The offsets of one text under one way of counting."""

    def __init__(self, text: str, counting: Counting) -> None:
        self._text, self._counting = text, counting
        units = _UNITS[counting](text)
        self._ours = list(accumulate((len(characters) for characters, _ in units), initial=0))
        self._theirs = list(accumulate((width for _, width in units), initial=0))

    @classmethod
    def matching(cls, text: str, spans: Iterable[tuple[int, int, str]]) -> "Offsets":
        """The counting under which most of the (start, end, text) spans give their text. Code points win a tie."""
        spans = list(spans)
        if all(text[start:end] == words for start, end, words in spans):
            return cls(text, Counting.CODE_POINTS)
        return max((cls(text, counting) for counting in Counting), key=lambda offsets: sum(map(offsets._gives, spans)))

    def ours(self, start: int, end: int) -> tuple[int, int]:
        """The code points of a tool's span. Raises ValueError if it is not made of whole characters."""
        first, past = bisect_left(self._theirs, start), bisect_left(self._theirs, end)
        if not first < past < len(self._theirs) or (self._theirs[first], self._theirs[past]) != (start, end):
            raise ValueError(
                f"{start}-{end} is no span of whole characters in {self._theirs[-1]} {self._counting.value}."
            )
        return self._ours[first], self._ours[past]

    def theirs(self, start: int, end: int) -> tuple[int, int]:
        """The tool's offsets of the whole characters that cover a span."""
        return self._theirs[bisect_right(self._ours, start) - 1], self._theirs[bisect_left(self._ours, end)]

    def _gives(self, span: tuple[int, int, str]) -> bool:
        try:
            start, end = self.ours(*span[:2])
        except ValueError:
            return False
        return self._text[start:end].split() == span[2].split()


def _clusters(pattern: str, text: str) -> list[tuple[str, int]]:
    import regex  # for \X; few files need it

    return [(characters, 1) for characters in regex.findall(pattern, text)]


# The pieces of a text, each with what it counts for.
_UNITS: dict[Counting, Callable[[str], Sequence[tuple[str, int]]]] = {
    Counting.CODE_POINTS: lambda text: [(char, 1) for char in text],
    Counting.UTF_16: lambda text: [(char, 1 + (char > "\uffff")) for char in text],
    Counting.NEWLINES: lambda text: _clusters(r"(?s)\r\n|.", text),
    Counting.GRAPHEMES: lambda text: _clusters(r"\X", text),
}
