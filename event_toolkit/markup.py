"""A text as HTML, with a labelled bar under each marked span. Notebooks, the report and the server all show this."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from html import escape
from itertools import chain, count, pairwise
from typing import NamedTuple
from zlib import crc32

# Tints are translucent and the text's colour is inherited, so that a notebook's dark theme works too.
STYLE = """
.marked { font-size: 18px; line-height: 1.7; white-space: pre-wrap; overflow-wrap: anywhere; }
.marked .piece { display: inline-flex; flex-direction: column; margin-bottom: 6px; text-align: center;
  white-space: pre-wrap; }
.marked .bar { box-sizing: border-box; height: 19px; margin-top: 1px; font: 11px/16px system-ui, sans-serif;
  white-space: nowrap; overflow: hidden; text-overflow: ellipsis; user-select: none; }
.marked .bar:not(:empty) { padding: 0 5px; }
.marked .trigger { border-top: 3px solid hsl(var(--hue) 65% 45%); background: hsl(var(--hue) 80% 55% / .2); }
.marked :is(.argument, .status) { border-top: 2px dotted hsl(var(--hue) 65% 45%); }
.marked .first { margin-left: 2px; }
.marked .last { margin-right: 2px; }
"""

# A piece is drawn as one box, which must lie on one line. So a marked span is cut at its line breaks, and every dozen
# characters or so at a place where a line may wrap: before a Chinese character, or after a space.
_CUT = r"(?=[\u3400-\u9fff\r\n]|$)|(?<= )"
_PIECE = re.compile(rf"\s*[\r\n]\s*|[^\r\n]{{1,12}}(?:{_CUT})|[^\r\n]+?(?:{_CUT})")


class Mark(NamedTuple):
    start: int
    end: int
    label: str
    hue: int
    #: The bar's CSS class.
    kind: str = "trigger"
    #: Marks that belong together share a number, by which a page can pick them out.
    group: int = 0


def hue_of(name: str) -> int:
    """The same colour for a name on every page."""
    return crc32(ascii(name).encode()) % 360


def marked(text: str, marks: Sequence[Mark]) -> str:
    """Spans may nest or cross: the text is cut at every edge, and each span takes a lane. Earlier marks lie higher."""
    edges = sorted({0, len(text), *(edge for mark in marks for edge in (mark.start, mark.end))})
    cuts = (
        piece.start() for start, end in _marked_stretches(edges, marks) for piece in _PIECE.finditer(text, start, end)
    )
    edges = sorted(set(chain(edges, cuts)))
    pieces = [text[start:end] for start, end in pairwise(edges)]
    bars: list[dict[int, str]] = [{} for _ in pieces]
    for mark in marks:
        within = range(bisect_left(edges, mark.start), bisect_left(edges, mark.end))
        covered = [piece for piece in within if not {"\r", "\n"} & set(pieces[piece])]
        taken = {lane for piece in covered for lane in bars[piece]}
        lane = next(lane for lane in count() if lane not in taken)
        widest = max(covered, key=lambda piece: len(pieces[piece]), default=None)
        for piece in covered:
            ends = " first" * (piece == covered[0]) + " last" * (piece == covered[-1])
            attributes = f'class="bar {mark.kind}{ends}" style="--hue:{mark.hue}" data-group="{mark.group}"'
            bars[piece][lane] = f"<span {attributes}>{escape(mark.label) * (piece == widest)}</span>"
    # Without the last two classes, Jupyter typesets whatever lies between two dollar signs.
    return f'<div lang="zh" class="marked tex2jax_ignore mathjax_ignore">{"".join(map(_piece, pieces, bars))}</div>'


def _marked_stretches(edges: list[int], marks: Sequence[Mark]) -> set[tuple[int, int]]:
    """The pairs of neighbouring edges that lie inside a mark."""
    inside = (edges[bisect_left(edges, mark.start) : bisect_left(edges, mark.end) + 1] for mark in marks)
    return set(chain.from_iterable(map(pairwise, inside)))


def _piece(text: str, bars: dict[int, str]) -> str:
    if not bars:
        return escape(text)
    lanes = (bars.get(lane, '<span class="bar"></span>') for lane in range(max(bars) + 1))
    return f'<span class="piece"><span>{escape(text)}</span>{"".join(lanes)}</span>'
