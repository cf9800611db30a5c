"""A raw text's sentences, each with the reasons to label it."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from event_toolkit.documents import Document, Event, Span
from event_toolkit.inference.detector import Detector
from event_toolkit.text.decoding.lexicon_decoder import longest_matches, prefixes_of
from event_toolkit.text.normalising import normalise
from event_toolkit.text.segments import TextPipeline

_PIPELINE = TextPipeline("characters")
_FLOOR = 0.02  # a less likely trigger is no cause for doubt
_LIKELY = 0.5

#: A type and a normalised trigger word.
Cue = tuple[str, str]


@dataclass(frozen=True)
class Candidate:
    #: One sentence, with its pre-labels.
    document: Document
    #: How much each possible trigger would teach.
    gains: dict[Cue, float]


def sentence_key(text: str) -> str:
    """The same for sentences that differ only in script, width, case, blanks and punctuation."""
    return "".join(filter(str.isalnum, normalise(text).text.lower()))


def sentences_of(document: Document) -> Iterator[Document]:
    """Each sentence as a document. Its id is its document's and its offset there, and `doc_id` keeps splits whole."""
    for segment in _PIPELINE.segments(document):
        start, end = segment.span
        source = {} if document.id is None else {"id": f"{document.id}:{start}", "extra": {"doc_id": document.id}}
        yield replace(Document(document.text[start:end], date=document.date), **source)  # type: ignore[arg-type]


def new_sentences(documents: Iterable[Document], labelled: Iterable[Document]) -> Iterator[Document]:
    """The sentences that are not among the `labelled` ones, each once."""
    seen = {hash(sentence_key(each.text)) for document in labelled for each in sentences_of(document)} | {hash("")}
    for sentence in (each for document in documents for each in sentences_of(document)):
        if (key := hash(sentence_key(sentence.text))) not in seen:
            seen.add(key)
            yield sentence


def by_words(sentences: Iterable[Document], words: Mapping[Cue, float]) -> Iterator[Candidate]:
    """Pre-label the longest of `words` at each place. Its gain is that word's weight."""
    types: dict[str, list[str]] = {}
    for type, word in words:
        types.setdefault(word, []).append(type)
    prefixes = prefixes_of(types)
    for sentence in sentences:
        events, gains = [], {}
        for segment in _PIPELINE.segments(sentence):
            for first, last in longest_matches(segment, types, prefixes):
                (start, end), word = segment.offsets(first, last), segment.text(first, last)
                for type in types[word] if segment.reports(first) else ():
                    gains[type, word] = words[type, word]
                    events.append(Event(type, Span(start, end, sentence.text[start:end]), score=words[type, word]))
        yield Candidate(replace(sentence, events=events), gains)


def by_doubt(
    sentences: Iterable[Document], detector: Detector, types: Sequence[str] = (), seed: int = 0
) -> Iterator[Candidate]:
    """Pre-label with the model's events, of all `types` or only those. A trigger gains most at a probability of 0.5.

    Gains are divided by an exponential random number, so that taking the greatest draws sentences with odds in
    proportion to their doubt. The most doubtful ones alone are so unlike the rest that they lower a model's recall.
    """
    dice = random.Random(f"doubt {seed}")
    detector.decoder = replace(detector.decoder, triggers=detector.decoder.triggers.with_floor(_FLOOR))
    for document in detector.pipe(sentences):
        scored = [(event, event.score or 0) for event in document.events if not types or event.type in types]
        doubts = sorted((4 * p * (1 - p), event.type, normalise(event.trigger.text).text) for event, p in scored)
        luck = 1 / dice.expovariate(1)
        gains = {(type, word): luck * doubt for doubt, type, word in doubts}  # a word that recurs keeps its greatest
        yield Candidate(replace(document, events=[event for event, p in scored if p >= _LIKELY]), gains)
