"""Counts in messages."""


def counted(count: int, one: str, many: str = "") -> str:
    """`1 document` or `1,200 documents`. Give `many` where it is not `one` with an s, as for "type is"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
