"""Reading word2vec files, as text or binary, and GloVe's text files."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from event_toolkit.errors import InputError
from event_toolkit.formats.files import open_bytes, suffix_of
from event_toolkit.text.normalising import normalise

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d+)\s+(\d+)\s*")
_NUMBER = rb"(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|nan|-?inf)"
# The content tells text from binary, since published text files are named .bin too.
_TEXT_ENDING = re.compile(rb"(?:\s%b){2}\s*$" % _NUMBER)
_BAD_BYTE = "\ufffd"


def is_binary(path: str | Path) -> bool:
    """Whether a file of this name is written in the binary format."""
    return suffix_of(path) == ".bin"


def is_vector_file(path: Path) -> bool:
    """Whether a file starts with word2vec's line `COUNT SIZE`."""
    if not path.is_file():
        return False
    with open_bytes(path) as file:
        return _HEADER.fullmatch(file.readline(100)) is not None


def read_vectors(path: str, size: int) -> dict[str, NDArray[np.float32]]:
    """The file's vectors in its order, under their words as the model sees them."""
    from gensim import utils  # slow to import, and no archive needs it
    from gensim.models import KeyedVectors

    if not Path(path).is_file():
        raise InputError(f"{path}: no such vector file.")
    try:
        with utils.open(path, "rb") as file:
            header, first_vector = _HEADER.fullmatch(file.readline(100)), file.readline(1_000_000)
        binary = header is not None and not _TEXT_ENDING.search(first_vector[-100:])
        count = None if binary else _checked_count(path, header)
        # The original word2vec cuts a long word in the middle of a character.
        vectors = KeyedVectors.load_word2vec_format(
            Path(path), binary=binary, no_header=not header, limit=count, encoding="utf-8-sig", unicode_errors="replace"
        )
    except InputError:
        raise
    except (ValueError, TypeError, EOFError) as error:
        raise InputError(f"{path}: not a whole file of word2vec or GloVe vectors ({error}).") from error
    if vectors.vector_size != size:
        raise InputError(f"{path} has vectors of size {vectors.vector_size}, not {size}. Set that size in the config.")
    if not np.isfinite(vectors.vectors).all():
        raise InputError(f"{path}: some of its numbers are NaN or infinite.")
    chinese = [key for key in vectors.key_to_index if not key.isascii()]
    if 2 * sum(_BAD_BYTE in key for key in chinese) > len(chinese):
        raise InputError(f"{path}: its words are not UTF-8. Save it as UTF-8.")
    by_word: dict[str, NDArray[np.float32]] = {}
    for key, index in vectors.key_to_index.items():
        if _BAD_BYTE not in key and (word := normalise(key).text.lower()):
            by_word.setdefault(word, vectors.vectors[index])
    return by_word


def _checked_count(path: str, header: re.Match[bytes] | None) -> int:
    """The number of vectors in a text file. gensim names no line, repeats a lone number, and ignores extra rows."""
    from gensim import utils

    size, count = header and int(header[2]), 0
    with utils.open(path, "rb") as file:
        for number, line in enumerate(file, start=1):
            if (line := line.rstrip()) and not (header and number == 1):
                size, count = size or line.count(b" "), count + 1
                if not size or line.count(b" ") != size:
                    raise InputError(
                        f"{path}, line {number}: {line[:30].decode(errors='replace')!r} is not a word and its numbers, "
                        "with one space between them. If the word has a space in it, write _ there."
                    )
    if header and count != int(header[1]):
        raise InputError(
            f"{path}: not a whole file: it has {count:,} vectors, but its first line says {int(header[1]):,}."
        )
    return count
