"""Reading word2vec files."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from event_toolkit.errors import InputError
from event_toolkit.formats.files import open_bytes
from event_toolkit.text.normalising import normalise


def is_binary(path: str | Path) -> bool:
    return ".bin" in Path(path).suffixes[-2:]


def is_vector_file(path: Path) -> bool:
    """Whether a file starts with word2vec's line `COUNT SIZE`."""
    if not path.is_file():
        return False
    with open_bytes(path) as file:
        return re.fullmatch(rb"\d+ \d+\s+", file.readline(100)) is not None


def read_vectors(path: str, size: int) -> dict[str, NDArray[np.float32]]:
    """The file's vectors in its order, under their words as the model sees them."""
    from gensim.models import KeyedVectors  # slow to import, and no archive needs it

    if not Path(path).is_file():
        raise InputError(f"{path}: no such vector file.")
    try:
        vectors = KeyedVectors.load_word2vec_format(Path(path), binary=is_binary(path), encoding="utf-8-sig")
    except (ValueError, EOFError) as error:
        raise InputError(
            f"{path}: not a whole word2vec file in UTF-8 ({error}). "
            "Its first line is `COUNT SIZE`, and a binary one is named *.bin or *.bin.gz."
        ) from error
    if vectors.vector_size != size:
        raise InputError(f"{path} has vectors of size {vectors.vector_size}, not {size}. Set that size in the config.")
    by_word: dict[str, NDArray[np.float32]] = {}
    for key, index in vectors.key_to_index.items():
        if word := normalise(key).text.lower():
            by_word.setdefault(word, vectors.vectors[index])
    return by_word
