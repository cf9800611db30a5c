"""Cutting a text at the line breaks that end a sentence, and not at those that only wrap it."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from statistics import mode

from event_toolkit.text.normalising import HAN, normalise

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
_LINE = re.compile(r"(?P<indent>[ \u3000]{0,8})(?P<text>\S[^\n\r\v\f\x85\u2028\u2029]*)")
_LIST_ITEM = re.compile(r"[-*•·●■◆▪①-⑳]|[(（]?(?:\d{1,2}|[一二三四五六七八九十]{1,3})[.．、)）](?!\d)")
_TABLE_ROW = re.compile(r"\t|^\|.*\|$")
_FINISHED = re.compile(r"[。！？!?….][”’\"」』）)]*$")
_UNFINISHED = re.compile(r"[,，、“‘「『（(《]$")
_CONTINUATION = re.compile(r"[,，、。；;：:！？”’」』）)》%％]")
_LOWER_CASE_WORD = re.compile(r"[a-z]+ ")
_PUNCTUATION = re.compile("[，、。；]")
_UNBREAKABLE = re.compile(r"[!-~]+ ?|.")
_TWO_HAN = re.compile(f"[{HAN}]{{2}}")
_FUNCTION_WORDS = {*"和与及或并把被向从", "以及", "对于", "由于", "关于"}
_MIN_WIDTH = 10  # shorter lines of one length are more likely a list
_MAX_HEADLINE = 34
_WORD_CONTEXT = 6  # characters on each side of a break that the segmenter sees


def paragraphs(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The (start, end) of each stretch between blank lines."""
    for gap in _BLANK_LINE.finditer(text, start, end):
        yield start, gap.start()
        start = gap.end()
    yield start, end


def unwrapped_lines(text: str) -> Iterator[tuple[int, int]]:
    """The (start, end) of each line as its writer meant it: hard-wrapped lines count as one."""
    if len(matches := list(_LINE.finditer(text))) < 2:
        yield 0, len(text)
        return
    lines = [match[0].rstrip() for match in matches]
    full = _full_lines(lines, len) | _full_lines(lines, _columns) if len(lines) > 2 else set()
    start = 0
    for number, (before, after) in enumerate(pairwise(matches)):
        is_indented = after["indent"].startswith("\u3000" * 2) and not before["indent"]
        is_paragraph_end = is_indented or _BLANK_LINE.search(text, before.start(), after.start())
        if is_paragraph_end or not _is_wrap(before["text"].rstrip(), after["text"].rstrip(), number in full):
            yield start, before.end()
            start = after.start()
    yield start, len(text)


def _is_wrap(line: str, following: str, is_full: bool) -> bool:
    if _UNFINISHED.search(line[-1]) or _CONTINUATION.match(following):
        return True
    if line[-1].isascii() and _LOWER_CASE_WORD.match(following):
        return True
    if _TABLE_ROW.search(line) or _LIST_ITEM.match(following):
        return False
    return is_full or _is_cut_prose(line, following) or _splits_phrase(line, following)


def _is_cut_prose(line: str, following: str) -> bool:
    """A headline is short and holds no full stop, so a line unlike that was cut if a shorter one completes it."""
    if not line[-1].isalnum() or len(following) > len(line) or len(line) < _MIN_WIDTH:
        return False
    return "。" in line or (len(line) > _MAX_HEADLINE and "，" in line and "。" in following)


def _full_lines(lines: list[str], width_of: Callable[[str], int]) -> set[int]:
    """The lines that had no room for the start of the next, if the text is prose that is wrapped at one width."""
    if not any("。" in line or _FINISHED.search(line[-4:]) for line in lines):
        return set()
    widths = list(map(width_of, lines))
    needed = [width_of(line + _UNBREAKABLE.findall(following[:40])[0]) for line, following in pairwise(lines)]

    def full_at(width: int) -> set[int]:
        slack = width // 20  # punctuation may hang over the margin
        full = {number for number, need in enumerate(needed) if need + slack > width >= widths[number] - slack}
        unfinished = [lines[number] for number in full if not _FINISHED.search(lines[number][-4:])]
        return full if _are_wrapped(unfinished) else set()

    # A headline may be wider than the wrapped body. A list below a paragraph looks the same, but splits no word.
    body = full_at(mode(widths))
    is_body = any("。" in lines[each][:-2] or _splits_phrase(lines[each], lines[each + 1].lstrip()) for each in body)
    return full_at(max(widths)) | (body if is_body else set())


def _are_wrapped(lines: list[str]) -> bool:
    """Whether unfinished lines of about one width are prose, and not a list of headlines."""
    if len(lines) < 2:
        return False
    if max(map(len, lines)) < _MIN_WIDTH:
        return any("。" in line for line in lines)
    has_one_length = len(set(map(len, lines))) == 1
    return has_one_length or any(_PUNCTUATION.search(line) or line.isascii() for line in lines)


def _columns(line: str) -> int:
    """The width on a screen, where a Chinese character takes two columns."""
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _splits_phrase(line: str, following: str) -> bool:
    """Whether the break is inside a word, or after a word that ends no sentence, such as 和."""
    if not _TWO_HAN.match(line[-1] + following[0]):
        return False
    import rjieba

    left, right = normalise(line[-_WORD_CONTEXT:]).text, normalise(following[:_WORD_CONTEXT]).text
    words = rjieba.cut(left + right, False)  # dictionary words only
    last_word = dict(zip(accumulate(map(len, words)), words, strict=True)).get(len(left))
    return last_word is None or (last_word in _FUNCTION_WORDS and len(line) >= _MIN_WIDTH)
