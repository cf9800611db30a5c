"""Between a text and its tokens, for the formats that count in tokens."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from event_toolkit.documents import Span

# Han, kana, and the punctuation that goes with them: scripts that put no spaces between words.
_UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffef\U00020000-\U000323af]")


class Tokens:
    """Tokens laid on a text, which must have the same characters but for blanks."""

    def __init__(self, text: str, tokens: list[str]) -> None:
        self.text, self.tokens = text, tokens
        self._places = [place for place, char in enumerate(text) if not char.isspace()]
        self._counts = list(accumulate((len(squeezed(token)) for token in tokens), initial=0))

    @classmethod
    def cut(cls, text: str, spans: Iterable[Span]) -> "Tokens":
        """Chinese is cut into characters, which gives no span away. Other text is cut at words and at the spans."""
        if is_chinese(text):
            return cls(text, list(squeezed(text)))
        edges = sorted({0, len(text), *(edge for span in spans for edge in span.trimmed())})
        return cls(text, [word for start, end in pairwise(edges) for word in re.findall(r"\w+|\S", text[start:end])])

    @classmethod
    def laid_on(cls, texts: Iterable[str | None], tokens: list[str]) -> "Tokens":
        """On the first of `texts` that has the tokens' characters, or else on a text that is rebuilt from them."""
        characters = squeezed("".join(tokens))
        return cls(next((text for text in texts if text and squeezed(text) == characters), joined(tokens)), tokens)

    def span(self, first: int, past: int) -> Span:
        if not 0 <= first < past <= len(self.tokens) or self._counts[first] == self._counts[past]:
            raise ValueError(f"{first}-{past} is blank, or no span of {len(self.tokens)} tokens.")
        start, end = self._places[self._counts[first]], self._places[self._counts[past] - 1] + 1
        return Span(start, end, self.text[start:end])

    def verified_span(self, first: int, past: int, claimed: str | None) -> Span:
        """As `span`, but raise ValueError if a file claims another text for it."""
        span = self.span(first, past)
        if claimed is not None and squeezed(claimed) != squeezed(span.text):
            raise ValueError(f"a mention says {claimed!r} at tokens {first}-{past}, but they are {span.text!r}.")
        return span

    def indices(self, span: Span) -> tuple[int, int]:
        """The inverse of `span`."""
        first, past = (bisect_left(self._counts, bisect_left(self._places, edge)) for edge in (span.start, span.end))
        return first, past


def joined(tokens: Sequence[str]) -> str:
    """A text for tokens that come without one."""
    if all(len(token) == 1 for token in tokens):
        return "".join(tokens)
    gaps = ("" if is_chinese(left[-1:] + right[:1]) else " " for left, right in pairwise(tokens))
    return tokens[0] + "".join(gap + token for gap, token in zip(gaps, tokens[1:], strict=True))


def is_chinese(text: str) -> bool:
    return bool(_UNSPACED.search(text))


def squeezed(text: str) -> str:
    return "".join(text.split())
