"""BIO coding: between spans of tokens and a tag for each token."""

import re
from collections.abc import Iterable, Sequence

OUTSIDE = "O"

#: BIO and IOB1, and BIOES, BMES and BILOU too. Some corpora write `_` for `-`.
TAG = re.compile(r"O|[BIMELSU][-_].+")

#: The first token, the token past the last, and the type.
TaggedSpan = tuple[int, int, str]


def encode(length: int, spans: Iterable[TaggedSpan]) -> list[str]:
    """The BIO tags of `length` tokens. The spans must not overlap."""
    tags = [OUTSIDE] * length
    for start, end, type in spans:
        tags[start:end] = [f"B-{type}", *[f"I-{type}"] * (end - start - 1)]
    return tags


def decode(tags: Sequence[str]) -> list[TaggedSpan]:
    """The spans of tags in any of `TAG`'s schemes. An I that continues nothing begins a span, as in IOB1."""
    spans: list[TaggedSpan] = []
    for place, (previous, tag) in enumerate(zip([OUTSIDE, *tags], tags, strict=False)):
        if tag[0] in "IMEL" and previous[0] in "BIM" and previous[2:] == tag[2:]:
            spans[-1] = (spans[-1][0], place + 1, tag[2:])
        elif tag != OUTSIDE:
            spans.append((place, place + 1, tag[2:]))
    return spans
