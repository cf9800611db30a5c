"""BIO tags and their ids: 0 is O, and type `k` has B at `2k + 1` and I at `2k + 2`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from event_toolkit.formats import bio_tags
from event_toolkit.text.examples import Example


def tag_count(type_count: int) -> int:
    """The number of tags for so many types."""
    return 2 * type_count + 1


def tags_of(example: Example) -> list[str]:
    """A tag for each token, for those triggers that tags can hold."""
    spans = [(span.first, span.last + 1, span.trigger.type) for span in example.taggable_spans()]
    return bio_tags.encode(len(example.segment.tokens), spans)


def tag_ids(tags: Sequence[str], type_ids: Mapping[str, int]) -> list[int]:
    """A type that training never saw becomes O. It is still missed in the scores, which do not use tags."""
    return [2 * type_ids[tag[2:]] + 1 + (tag[0] == "I") if tag[2:] in type_ids else 0 for tag in tags]


def tagged_spans(tags: NDArray[np.integer]) -> Iterator[tuple[int, int, int, int]]:
    """(row, first, last, type id) for each span of `tags`, (batch, tokens)."""
    # Most tags are O. Only the others are decoded, each with the tag after it, in one sequence for the whole batch.
    flat = np.pad(tags, ((0, 0), (0, 1))).ravel()
    places = np.flatnonzero(flat | np.roll(flat, 1)).tolist()
    for start, end, type_id in bio_tags.decode(list(map(_tag_name, flat[places].tolist()))):
        row, first = divmod(places[start], tags.shape[1] + 1)
        yield row, first, first + end - start - 1, int(type_id)


@cache
def _tag_name(tag: int) -> str:
    return f"{'B' if tag % 2 else 'I'}-{(tag - 1) // 2}" if tag else bio_tags.OUTSIDE
