"""Raw text for `distill`, for a corpus whose kind of text is scarce.

It has the sentences of other text that hold one of the corpus's common triggers, and copies of the training texts
with other arguments and clauses in them. It has no labels: the teacher gives those.
"""

import re
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from measuring import write_documents

import event_toolkit
from event_toolkit import Document
from event_toolkit.suggesting.candidates import sentence_key, sentences_of

COMMON = 20  # times that a trigger occurs in the corpus


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """Matches the longest of the words."""
    return re.compile("|".join(map(re.escape, sorted(set(words), key=lambda word: (-len(word), word)))))


def sentence_keys(documents: Iterable[Document]) -> set[str]:
    return {sentence_key(sentence.text) for document in documents for sentence in sentences_of(document)}


def with_triggers(train: list[Document], raw: Iterable[Document]) -> Iterator[str]:
    counts = Counter(event.trigger.text for document in train for event in document.events)
    common = any_of(word for word, count in counts.items() if count >= COMMON and len(word) > 1)
    return (sentence.text for document in raw for sentence in sentences_of(document) if common.search(sentence.text))


def swapped(train: list[Document], random: Random) -> Iterator[str]:
    """Each text, with every argument replaced by one that has the same role in another event of its type."""
    fillers = defaultdict(list)
    for event in (event for document in train for event in document.events):
        for argument in event.arguments:
            fillers[event.type, argument.role].append(argument.text)
    for document in train:
        swaps = {
            argument.text: random.choice(fillers[event.type, argument.role])
            for event in document.events
            for argument in event.arguments
        }
        if swaps:
            yield any_of(swaps).sub(lambda match, swaps=swaps: swaps[match[0]], document.text)


def spliced(texts: list[str], random: Random) -> Iterator[str]:
    """The first clauses of each text, and the last clauses of another."""
    clauses = [re.split("(?<=[,，;；])(?!\\d{3})", text) for text in texts]
    for first in clauses:
        last = random.choice(clauses)
        yield "".join(first[: len(first) // 2] + last[len(last) // 2 :])


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("raw", help="other text, without dev and test text")
    parser.add_argument("--without", nargs="+", default=[], help="the dev and test corpora, which may overlap train")
    parser.add_argument("--output-file", required=True)
    args = parser.parse_args()
    held_out = sentence_keys(document for path in args.without for document in event_toolkit.read(path))
    train = [each for each in event_toolkit.read(args.train) if held_out.isdisjoint(sentence_keys([each]))]
    random = Random(0)
    texts = [
        *with_triggers(train, event_toolkit.read(args.raw)),
        *swapped(train, random),
        *spliced(list(swapped(train, random)), random),
    ]
    random.shuffle(texts)
    write_documents([Document(text) for text in texts], args.output_file)
