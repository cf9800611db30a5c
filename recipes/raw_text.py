"""Join raw text into one shuffled file for pre-training and distillation, without any dev or test text."""

import random
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator

from event_toolkit import Document
from event_toolkit.formats import jsonl, read_corpus
from event_toolkit.formats.files import open_output
from event_toolkit.text.normalising import normalise
from event_toolkit.text.sentences import sentences

MIN_LENGTH = 10  # a shorter sentence recurs by chance


def long_sentences(text: str) -> set[str]:
    """The normalised sentences that tell one text from another."""
    lines = [normalise(line).text for line in text.splitlines()]
    return {line[start:end] for line in lines for start, end in sentences(line) if end - start >= MIN_LENGTH}


def cleaned(documents: Iterable[Document], held_out: list[Document]) -> Iterator[Document]:
    """Without held-out documents, paragraphs that share a sentence with them, and repeated paragraphs."""
    held_ids = {document.id for document in held_out}
    held_sentences = {sentence for document in held_out for sentence in long_sentences(document.text)}
    seen: set[str] = set()
    for document in documents:
        paragraphs = [each for each in document.text.split("\n\n") if each not in seen]
        seen.update(paragraphs)
        paragraphs = [each for each in paragraphs if held_sentences.isdisjoint(long_sentences(each))]
        if paragraphs and document.id not in held_ids:
            yield Document("\n\n".join(paragraphs), id=document.id)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--without", nargs="+", default=[], help="the dev and test corpora")
    parser.add_argument("--output-file", required=True)
    args = parser.parse_args()
    texts, held_out = (
        [document for path in paths for document in read_corpus(path, labelled=False)]
        for paths in (args.texts, args.without)
    )
    documents = list(cleaned(texts, held_out))
    random.Random(0).shuffle(documents)
    with open_output(args.output_file) as file:
        jsonl.write(documents, file)
