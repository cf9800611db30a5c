"""The sentence that a trigger stands in, as the model's text pipeline cuts it."""

from bisect import bisect_right
from functools import cached_property

from event_toolkit.documents import Document, Span
from event_toolkit.text.lines import paragraphs, unwrapped_lines
from event_toolkit.text.normalising import normalise
from event_toolkit.text.sentences import MAX_LENGTH, sentences


class SentenceSpans:
    """Only the lines that are asked about are cut into sentences."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts_in_line: dict[int, list[int]] = {}

    def around(self, span: Span) -> tuple[int, int]:
        """The (start, end) of the span's sentence. Of an overlong one, that is the part near the span."""
        place = span.trimmed()[0]
        start, end = self._lines[max(0, bisect_right(self._lines, place, key=lambda line: line[0]) - 1)]
        if start not in self._starts_in_line:
            line = normalise(self._document.text[start:end], start)
            self._starts_in_line[start] = [line.starts[first] for first, _ in sentences(line.text)][1:]
        starts = self._starts_in_line[start]
        index = bisect_right(starts, place)
        start, end = starts[index - 1] if index else start, starts[index] if index < len(starts) else end
        if end - start > MAX_LENGTH:
            start, end = max(start, span.start - MAX_LENGTH // 2), min(end, span.end + MAX_LENGTH // 2)
        return min(start, span.start), max(end, span.end)

    @cached_property
    def _lines(self) -> list[tuple[int, int]]:
        text, regions = self._document.text, self._document.text_regions
        if not regions:
            return list(unwrapped_lines(text))
        return [paragraph for region in regions for paragraph in paragraphs(text, *region)]
