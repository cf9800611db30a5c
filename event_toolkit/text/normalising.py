"""What the model sees of a text, with the way back to the text as given."""

import html
import re
import unicodedata
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import opencc

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_CHINESE = f"[{HAN}\u3001-\u303f]"

_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});"
# Controls, soft hyphens, zero-width and direction marks, variation selectors and lone surrogates.
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\ud800-\udfff\U000e0100-\U000e01ef]"
)
_ENTITY_OR_INVISIBLE = re.compile(f"{_ENTITY}|{_INVISIBLE.pattern}")
_BLANKS = re.compile(r"\s+")
# Taiwan writes 著 for the particle 着 too. OpenCC's own rule for it spoils simplified words such as 土著.
_PARTICLE_ZHE = re.compile(
    "著(?<![显土名原巨专论编译合拙遗新昭卓所撰]著)(?![名作称述有书者录])|(?<=[带拿留穿戴握抱])著"
)
_is_chinese = re.compile(_CHINESE).match


def _plain_forms() -> dict[str, str]:
    """Full-width and small forms, the look-alike radicals of PDFs, traditional quotes, and regional variants."""
    blocks = chain(range(0x2E80, 0x2FE0), range(0xF900, 0xFB00), range(0xFE50, 0xFE70), range(0xFF00, 0xFFEF))
    forms = {char: unicodedata.normalize("NFKC", char) for char in map(chr, blocks)}
    return {char: form for char, form in forms.items() if len(form) == 1 and form != char} | dict(
        zip("「」『』衞敍枱粧糭衹痺睪簷", "“”‘’卫叙台妆粽只痹睾檐", strict=True)
    )


_PLAIN_FORMS = _plain_forms()
_HAS_PLAIN_FORM = re.compile(f"[{''.join(_PLAIN_FORMS)}]")


@dataclass(slots=True)
class Normalised:
    """Character `i` of `text` stands for `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def substitute(self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> "Normalised":
        if not pattern.search(self.text):
            return self
        pieces, starts, ends, done = [], array("i"), array("i"), 0
        for match in pattern.finditer(self.text):
            first, past = match.span()
            if (replacement := replace(match)) != match[0]:
                pieces += [self.text[done:first], replacement]
                starts.extend(chain(self.starts[done:first], [self.starts[first]] * len(replacement)))
                ends.extend(chain(self.ends[done:first], [self.ends[past - 1]] * len(replacement)))
                done = past
        starts.extend(self.starts[done:])
        ends.extend(self.ends[done:])
        return Normalised("".join([*pieces, self.text[done:]]), starts, ends)


def normalise(text: str, offset: int = 0) -> Normalised:
    """Simplified script and half-width forms, with one space between Latin words and no other blanks.

    `offset` is where `text` starts in its document.
    """
    end = offset + len(text)
    result = Normalised(text, range(offset, end), range(offset + 1, end + 1))
    result = result.substitute(_ENTITY_OR_INVISIBLE, lambda match: _INVISIBLE.sub("", html.unescape(match[0])))
    result.text = _HAS_PLAIN_FORM.sub(lambda match: _PLAIN_FORMS[match[0]], result.text)
    result = result.substitute(_BLANKS, _word_break)
    simplified = _simplifier().convert(result.text)  # t2s keeps the length, so the offsets hold
    result.text = _PARTICLE_ZHE.sub("着", simplified)
    return result


def _word_break(blanks: re.Match[str]) -> str:
    text, (start, end) = blanks.string, blanks.span()
    at_edge = start == 0 or end == len(text)
    return "" if at_edge or _is_chinese(text, start - 1) or _is_chinese(text, end) else " "


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")
