"""Sentences from outside a small corpus, which show a model what the corpus does not."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from allennlp.common import Registrable

from event_toolkit.documents import Document
from event_toolkit.formats import read_corpus
from event_toolkit.shipped import GENERAL_TEXT
from event_toolkit.text.examples import Example
from event_toolkit.text.normalising import HAN, normalise

_SMALL_CORPUS = 1000  # sentences; a larger corpus is trained on as it is, so that its scores are comparable
_MAX_PER_PASS = 100


class Pool(NamedTuple):
    #: A sentence each. An event's `score`, if it has one, is its target.
    sentences: Sequence[Document] = ()
    #: How many of them each pass over the corpus draws at random.
    per_pass: int = 0


class Background(Registrable):
    """Chooses a pool of sentences for a corpus. They add nothing to the vocabulary or to the counts of labels."""

    def pool(self, corpus: Sequence[Example]) -> Pool:
        """What to mix into this training data."""
        raise NotImplementedError


@Background.register("general_text")
class GeneralText(Background):
    """Event-free sentences for a small Chinese corpus that has few of its own.

    Without them a model learns that every sentence has an event, and finds one in unrelated text.
    """

    def pool(self, corpus: Sequence[Example]) -> Pool:
        lacking, words = sum(1 if example.spans else -1 for example in corpus), trigger_words(corpus)
        if lacking <= 0 or len(corpus) >= _SMALL_CORPUS or not re.search(f"[{HAN}]", "".join(words)):
            return Pool()
        _, unrelated = general_sentences(words)
        sentences = [replace(each, events=[]) for each in unrelated]
        return Pool(sentences, min(lacking, _MAX_PER_PASS, len(sentences)))


def general_sentences(words: set[str]) -> tuple[list[Document], list[Document]]:
    """The shipped sentences that may hold one of a corpus's events, and those that are taken to hold none.

    One may if it has one of the corpus's trigger `words`, or an event of a type for which such a word is used.
    So 抓获 is never taught as no event to a model whose corpus happens to say only 逮捕.
    """
    sentences = list(read_corpus(GENERAL_TEXT))
    types = {event.type for each in sentences for event in each.events if event.trigger.text in words}
    has_word = re.compile("|".join(map(re.escape, words))).search
    related: list[Document] = []
    unrelated: list[Document] = []
    for each in sentences:
        is_related = has_word(each.text) or any(event.type in types for event in each.events)
        (related if is_related else unrelated).append(each)
    return related, unrelated


def trigger_words(corpus: Sequence[Example]) -> set[str]:
    """The normalised texts of its triggers."""
    return {normalise(events[0].trigger.text).text for example in corpus for events in example.events.values()}
