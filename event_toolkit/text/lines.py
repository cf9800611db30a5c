"""Cutting a text at the line breaks that end a sentence, and not at those that only wrap it."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from event_toolkit.text.normalising import HAN, normalise

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
_LINE = re.compile(r"\S[^\n\r\x85\u2028\u2029]*")
_LIST_ITEM = re.compile(r"[-*•·●■◆▪①-⑳]|[(（]?(?:\d{1,2}|[一二三四五六七八九十]{1,3})[.．、)）](?!\d)")
_FINISHED = re.compile(r"[。！？!?….][”’\"」』）)]*$")
_UNFINISHED = re.compile(r"[,，、“‘「『（(《]$")
_CONTINUATION = re.compile(r"[,，、。；;：:！？”’」』）)》%％]|[a-z]+ ")
_UNBREAKABLE = re.compile(r"[!-~]+ ?|.")
_TWO_HAN = re.compile(f"[{HAN}]{{2}}")
_MIN_WIDTH = 10  # shorter lines of one length are more likely a list
_WORD_CONTEXT = 6  # characters on each side of a break that the segmenter sees


def paragraphs(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The (start, end) of each stretch between blank lines."""
    for gap in _BLANK_LINE.finditer(text, start, end):
        yield start, gap.start()
        start = gap.end()
    yield start, end


def unwrapped_lines(text: str) -> Iterator[tuple[int, int]]:
    """The (start, end) of each line as its writer meant it: hard-wrapped lines count as one."""
    matches = list(_LINE.finditer(text))
    lines = [match[0].rstrip() for match in matches]
    full = _full_lines(lines, len) | _full_lines(lines, _columns) if len(lines) > 2 else set()
    start = 0
    for number, (before, after) in enumerate(pairwise(matches)):
        is_paragraph_end = _BLANK_LINE.search(text, before.start(), after.start())
        if is_paragraph_end or not _is_wrap(lines[number], lines[number + 1], number in full):
            yield start, before.end()
            start = after.start()
    yield start, len(text)


def _is_wrap(line: str, following: str, is_full: bool) -> bool:
    if _UNFINISHED.search(line[-1]) or _CONTINUATION.match(following):
        return True
    if "\t" in line or _LIST_ITEM.match(following):
        return False
    # A headline holds no full stop, so a line that goes on after one was cut in mid-sentence.
    is_prose = "。" in line and line[-1].isalnum() and len(following) <= len(line)
    return is_full or is_prose or _splits_word(line, following)


def _full_lines(lines: list[str], width_of: Callable[[str], int]) -> set[int]:
    """The lines that had no room for the start of the next, if the text is prose that is wrapped at one width."""
    width = max(map(width_of, lines))
    slack = width // 20  # punctuation may hang over the margin
    full = {
        number
        for number, (line, following) in enumerate(pairwise(lines))
        if width_of(line + _UNBREAKABLE.findall(following[:40])[0]) + slack > width
    }
    cut = [number for number in full if not _FINISHED.search(lines[number][-4:]) and len(lines[number]) >= _MIN_WIDTH]
    return full if len(cut) >= 2 and any("。" in line or _FINISHED.search(line[-4:]) for line in lines) else set()


def _columns(line: str) -> int:
    """The width on a screen, where a Chinese character takes two columns."""
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _splits_word(line: str, following: str) -> bool:
    if not _TWO_HAN.match(line[-1] + following[0]):
        return False
    import rjieba

    left, right = normalise(line[-_WORD_CONTEXT:]).text, normalise(following[:_WORD_CONTEXT]).text
    return len(left) not in accumulate(map(len, rjieba.cut(left + right, False)))  # dictionary words only
