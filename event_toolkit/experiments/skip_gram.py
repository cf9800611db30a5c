"""Skip-gram vectors, on the tokens that a model sees."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from gensim.models import Word2Vec

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats.files import replacing
from event_toolkit.modules.embedders.word2vec_files import is_binary
from event_toolkit.text.features.lexical import lowered
from event_toolkit.text.segments import TextPipeline


def train_vectors(
    documents: Iterable[Document],
    output: Path,
    pipeline: TextPipeline,
    size: int = 100,
    window: int = 5,
    min_count: int = 2,
    epochs: int = 10,
    workers: int = 1,
) -> int:
    """Write a word2vec file and return its number of words. With one worker the result is repeatable."""
    with TemporaryDirectory() as folder:
        tokenised = Path(folder, "tokens.txt")  # segmented once, and streamed from disk in each epoch
        with tokenised.open("w", encoding="utf-8") as file:
            for document in documents:
                file.writelines(" ".join(lowered(each.tokens)) + "\n" for each in pipeline.segments(document))
        model = Word2Vec(sg=1, vector_size=size, window=window, min_count=min_count, workers=workers)
        model.build_vocab(corpus_file=str(tokenised))
        if not len(model.wv):
            raise InputError(f"No word occurs {min_count} times or more in this text, so there is nothing to train.")
        model.train(corpus_file=str(tokenised), total_words=model.corpus_total_words, epochs=epochs)
        written = Path(folder, f"vectors{output.suffix}")  # gensim compresses by the suffix
        model.wv.save_word2vec_format(str(written), binary=is_binary(output))
        with replacing(output) as draft:
            shutil.move(written, draft)
    return len(model.wv)
