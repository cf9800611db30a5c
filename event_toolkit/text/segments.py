"""A document as the sequences of tokens that a model reads."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from event_toolkit.documents import Document, Entity
from event_toolkit.errors import InputError
from event_toolkit.text.lines import paragraphs, unwrapped_lines
from event_toolkit.text.normalising import Normalised, normalise
from event_toolkit.text.segmenters import segmenter_named
from event_toolkit.text.sentences import sentences, windows

# A letter or a digit means little alone, so a run of them counts as one character.
_CHARACTER = re.compile(r"[0-9A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f]+|\S")


@dataclass(eq=False)
class Segment:
    """A sentence, or a window on an overlong one. Spaces are no tokens."""

    tokens: list[str]
    #: The same as `tokens`, unless those are characters.
    words: list[str]
    paragraph: Normalised
    #: `start`, `end` and `core` index the paragraph's normalised text.
    start: int
    end: int
    core: range
    #: The document's gold entity mentions, at offsets of its text, for features that want them.
    entities: tuple[Entity, ...] = ()

    def text(self, first: int, last: int) -> str:
        """The normalised text of the tokens from `first` to `last`, inclusive."""
        return self.paragraph.text[self._starts[first] : self._starts[last] + len(self.tokens[last])]

    def offsets(self, first: int, last: int, trim: tuple[int, int] = (0, 0)) -> tuple[int, int]:
        """Where those tokens stand in the document's text, less `trim` characters at either end."""
        past = self._starts[last] + len(self.tokens[last])
        return self.paragraph.starts[self._starts[first] + trim[0]], self.paragraph.ends[past - 1 - trim[1]]

    @property
    def span(self) -> tuple[int, int]:
        """Where all its tokens stand in the document's text."""
        return self.offsets(0, len(self.tokens) - 1)

    def trim_to(self, first: int, last: int, start: int, end: int) -> tuple[int, int]:
        """The `trim` with which `offsets` gives `start` and `end`."""
        past = self._starts[last] + len(self.tokens[last])
        starts = self.paragraph.starts
        return bisect_left(starts, start) - self._starts[first], past - bisect_left(starts, end)

    @cached_property
    def word_lengths(self) -> list[int]:
        """How many tokens each word has."""
        return [1] * len(self.words) if self.tokens is self.words else list(map(_character_count, self.words))

    def cover(self, start: int, end: int) -> tuple[int, int]:
        """The first and last token that overlap these offsets of the document's text. If none does, first > last."""
        tokens = range(len(self.tokens))
        first = bisect_right(tokens, start, key=lambda token: self.offsets(token, token)[1])
        return first, bisect_left(tokens, end, key=lambda token: self.offsets(token, token)[0]) - 1

    def reports(self, token: int) -> bool:
        """Whether a trigger that starts at this token is this segment's to report, and not a neighbour's."""
        return self._starts[token] in self.core

    @cached_property
    def _starts(self) -> list[int]:
        text = self.paragraph.text[self.start : self.end]
        if " " not in text:
            return list(accumulate(map(len, self.tokens), initial=self.start))
        places = [place for place, char in enumerate(text, self.start) if char != " "]
        return [places[count] for count in accumulate(map(len, self.tokens[:-1]), initial=0)]


@dataclass(frozen=True)
class TextPipeline:
    """The settings that turn a text into segments. It never looks at a document's events."""

    unit: str = "words"
    segmenter: str = "rjieba"
    user_dictionary: str = ""

    def __post_init__(self) -> None:
        if self.unit not in ("words", "characters"):
            raise InputError(f"The unit is 'words' or 'characters', not {self.unit!r}.")

    def segments(self, document: Document) -> Iterator[Segment]:
        """The document's sentences, in order."""
        text, regions = document.text, document.text_regions
        if regions is None:
            stretches = unwrapped_lines(text)
        else:  # as in ACE, where a single line break is always a hard wrap
            stretches = (paragraph for region in regions for paragraph in paragraphs(text, *region))
        for start, end in stretches:
            yield from self._paragraph_segments(normalise(text[start:end], start), document.entities)

    def _paragraph_segments(self, paragraph: Normalised, entities: tuple[Entity, ...]) -> Iterator[Segment]:
        cut = segmenter_named(self.segmenter, self.user_dictionary)
        for sentence in sentences(paragraph.text):
            for start, end, core in windows(*sentence):
                text = paragraph.text[start:end]
                words = cut(text)
                if " " in text:
                    words = " ".join(words).split()
                if words:
                    tokens = words if self.unit == "words" else _CHARACTER.findall(" ".join(words))
                    yield Segment(tokens, words, paragraph, start, end, core, entities)


@lru_cache(maxsize=1 << 16)
def _character_count(word: str) -> int:
    return len(_CHARACTER.findall(word))
