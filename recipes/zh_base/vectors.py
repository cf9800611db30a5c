"""Write characters.bin and words.bin, the frozen vectors of zh-base, into the working folder.

python vectors.py SPACY_MODEL_FOLDER

The folder is that of spaCy's zh_core_web_md, which has a `vocab` folder. This script needs spaCy.
"""

import re
import sys

import numpy as np
import rjieba
from gensim.models import KeyedVectors
from spacy.vocab import Vocab
from transformers import AutoModel, AutoTokenizer

from event_toolkit.text.features.feature import number_shape
from event_toolkit.text.normalising import HAN, normalise

BERT = "google-bert/bert-base-chinese"
SIZE = 128
LONGEST_NUMBER = 20


def reduced(vectors: np.ndarray) -> np.ndarray:
    """(rows, any) to (rows, SIZE), by PCA of the unit vectors."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred = unit - unit.mean(0)
    return centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :SIZE]


def character_vectors() -> dict[str, np.ndarray]:
    """BERT's own vectors, for its pieces that can be one of our tokens."""
    table = AutoModel.from_pretrained(BERT).get_input_embeddings().weight.detach().numpy()
    ids = dict(sorted(AutoTokenizer.from_pretrained(BERT).get_vocab().items()))
    kept = {piece: id for piece, id in ids.items() if re.fullmatch(r"[0-9a-z]+|\S", piece) and is_normal(piece)}
    vectors = dict(zip(kept, reduced(table[list(kept.values())]), strict=True))
    # BERT lacks these marks, which Chinese text is full of.
    vectors |= dict.fromkeys("“”", vectors['"']) | dict.fromkeys("‘’", vectors["'"])
    vectors |= {"—": vectors["-"], "…": vectors["."]}
    # A number that BERT lacks is looked up by its shape, and gets the mean of those that are as long.
    for length in range(3, LONGEST_NUMBER + 1):
        numbers = [vector for piece, vector in vectors.items() if number_shape(piece) == "0" * min(length, 5)]
        vectors["0" * length] = np.mean(numbers, axis=0)
    return vectors


def word_vectors(folder: str) -> dict[str, np.ndarray]:
    """spaCy's vectors, for its Chinese words that our segmenter gives whole. Many words share a vector."""
    vocab = Vocab().from_disk(f"{folder}/vocab")
    table = reduced(vocab.vectors.data)
    words = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    return {
        word: table[row]
        for word, row in words.items()
        if re.fullmatch(f"[{HAN}]+", word) and is_normal(word) and rjieba.cut(word) == [word]
    }


def is_normal(text: str) -> bool:
    return normalise(text).text.lower() == text


def write(vectors: dict[str, np.ndarray], path: str) -> None:
    keyed = KeyedVectors(SIZE)
    keyed.add_vectors(list(vectors), np.stack(list(vectors.values())))
    keyed.save_word2vec_format(path, binary=True)
    print(f"Wrote {len(vectors):,} vectors to {path}.")


if __name__ == "__main__":
    write(character_vectors(), "characters.bin")
    write(word_vectors(sys.argv[1]), "words.bin")
