"""Cutting a normalised paragraph into sentences and windows."""

import re
from collections.abc import Iterator

from event_toolkit.text.normalising import HAN

MAX_LENGTH = 500
MARGIN = 40

_SENTENCE_END = re.compile(
    rf"""(?=[《〈【(“‘"/?。!.…⋯]) (?:
        (?P<unbroken>
            《[^《》]{{1,80}}》                            # a title
          | 〈[^〈〉]{{1,80}}〉
          | (?<=[{HAN}]) 【[^【】。]{{1,80}}】
          | \([^()。]{{1,80}}\)                           # an aside
          | (?<=[{HAN}]) “[^“”。]{{1,80}}”                # a quote in mid-sentence
          | (?<=[{HAN}]) ‘[^‘’。]{{1,80}}’
          | [!?…]{{1,6}} ” (?=[,、]|之?后(?![来面者续])|的(?!确))   # a quote that the sentence goes on after
          | (?<=[{HAN}]) "[{HAN}][^"。]{{0,80}}[!?…]"
          | (?<=[0-9A-Za-z:]) /[!#-'*-~]*[0-9A-Za-z]      # the path of a URL
          | \?[0-9A-Za-z_]+=                              # or its query
        )
      | (?:
            [。!?]
          | (?<![…⋯]) […⋯]++ (?=[”’]?[{HAN}“]) (?!等)     # but not the dots that end a list
          | (?<=[{HAN}]) […⋯]++ (?=[0-9A-Z])
          | (?<=[{HAN}]) \.{{3,6}} (?=[{HAN}]) (?!等)
          | (?<=[{HAN}]) \. (?=\ )                        # a full stop typed half-width
          | (?<=[{HAN}%]) \. (?=[{HAN}]) (?![^。]{{0,80}}。)  # but not the dot in a name, as in 约翰.史密斯
          | (?<=[a-z]{{3}}) \. (?=\ [A-Z])                # English, but not Mr. or U.S.
        ) [。!?…]* [”’)】]*
    )""",
    re.VERBOSE,
)


def sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    """The (start, end) of each sentence, with its closing quotes."""
    start = straight_quotes = 0
    for stop in _SENTENCE_END.finditer(paragraph):
        if stop["unbroken"]:
            continue
        end = stop.end()
        straight_quotes += paragraph.count('"', start, end)
        if straight_quotes % 2 and paragraph.startswith('"', end):
            end, straight_quotes = end + 1, 0
        yield start, end
        start = end
    if start < len(paragraph):
        yield start, len(paragraph)


def windows(start: int, end: int) -> Iterator[tuple[int, int, range]]:
    """Overlapping windows on an overlong sentence, each with the core whose triggers it reports.

    The cores tile the sentence, and the margins give a trigger at a core's edge its context.
    """
    step = MAX_LENGTH if end - start <= MAX_LENGTH else MAX_LENGTH - 2 * MARGIN
    for first in range(start, end, step):
        core = range(first, min(first + step, end))
        yield max(start, core.start - MARGIN), min(end, core.stop + MARGIN), core
