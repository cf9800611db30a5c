"""Words that mean much the same as a user's examples."""

from collections.abc import Iterable

import rjieba
import torch
from torch.nn.functional import cosine_similarity

from event_toolkit.data.labels import labels_of
from event_toolkit.modules.embedders.frozen_vectors import stored_table
from event_toolkit.modules.weights import read_pretrained
from event_toolkit.suggesting.candidates import Cue

_NEIGHBOURS = 10
_MIN_WORD_SIMILARITY = 0.5


def neighbours(examples: Iterable[Cue], base: str) -> dict[Cue, float]:
    """The words nearest to each example in a base encoder, with their similarity. Each goes to its nearest type.

    Many rare words share one word vector, so the vectors of their characters count as much.
    """
    pretrained = read_pretrained(base)
    words, characters = (stored_table(pretrained, feature, base) for feature in ("base_word", "base_token"))
    word_ids, character_ids = map(pretrained.vocab.get_token_to_index_vocabulary, ("base_word", "base_token"))
    all_words = labels_of(pretrained.vocab, "base_word")

    def spelling(word: str) -> torch.Tensor:
        rows = characters["rows"][[character_ids.get(character, 0) for character in word]]
        return characters["table"][rows].float().mean(0)

    found: dict[str, tuple[float, str]] = {}
    for type, example in (cue for cue in examples if cue[1] in word_ids):
        table = words["table"].float()
        by_word = cosine_similarity(table, table[words["rows"][word_ids[example]]][None])[words["rows"]]
        near = {
            word: (by_word[id] + cosine_similarity(spelling(word), spelling(example), dim=0)).item() / 2
            for id in (by_word > _MIN_WORD_SIMILARITY).nonzero().flatten().tolist()
            if _can_stand_for(word := all_words[id], example)
        }
        for word in sorted(near, key=near.__getitem__, reverse=True)[:_NEIGHBOURS]:
            found[word] = max(found.get(word, (0, "")), (round(near[word], 4), type))
    return {(type, word): similarity for word, (similarity, type) in found.items()}


def _can_stand_for(word: str, example: str) -> bool:
    """A verb, or a word of the example's class. A single character is part of too many other words."""
    if len(word) < 2 or example in word:
        return False
    (_, tag), *rest = rjieba.tag(word, False)
    return not rest and (tag.startswith("v") or tag == rjieba.tag(example, False)[-1][1])
