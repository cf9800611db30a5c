"""The features by which two mentions of one type are judged to be of one real event."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from event_toolkit.documents import Document, Event
from event_toolkit.postprocessing.names import are_other_names, comparable, is_part_of, is_pronoun
from event_toolkit.postprocessing.numbers import amounts
from event_toolkit.postprocessing.times import is_time, overlap

#: A mention is compared with this many earlier ones of its type and status, so that time grows linearly.
REACH = 30
#: Mentions with one of these features are never merged, however alike they are otherwise.
VETOES = {"dates differ", "role differs in name", "role differs in number", "place differs in name"}

_CONTEXT = 30  # characters on each side of a trigger
_SENTENCE_END = re.compile("[。！？!?\n]")
_POINTS_BACK = re.compile("[这這此该該本][次起场場项項一宗个個轮輪]?[^，。,]{0,4}$")
_POINTS_ELSEWHERE = re.compile(
    "另|其他|曾|此前|之前|先前|早前|再次|还|還|也|又|去年|类似|類似|[上前]一?次|多[次起]|过去|過去"
)
_CONFLICTS = {"dates differ", "times differ"} | {
    f"{kind} {how}"
    for kind in ("role", "place")
    for how in ("differs", "differs in name", "differs in number", "agrees in part")
}

Features = dict[str, float]


@dataclass
class _Mention:
    place: int
    event: Event
    trigger: str
    #: The texts of each role, without times and pronouns.
    names: dict[str, list[str]]
    times: list[str]
    values: list[str]
    #: Pairs of characters near the trigger.
    context: set[str]
    #: The sentence up to the trigger.
    before: str
    is_in_first_line: bool


def mention_pairs(document: Document) -> Iterator[tuple[int, int, Features]]:
    """The places in `document.events` of each two mentions that might be of one event, with their features."""
    groups: dict[object, list[int]] = {}
    for place, event in sorted(enumerate(document.events), key=lambda item: item[1].trigger.start):
        groups.setdefault((event.type, event.status), []).append(place)
    first_break = document.text.find("\n")
    for places in groups.values():
        if len(places) > 1:
            yield from _pairs(document.text, [_mention(document, place, first_break) for place in places])


def _pairs(text: str, mentions: list[_Mention]) -> Iterator[tuple[int, int, Features]]:
    pairs = []
    conflicts: dict[int, list[bool]] = {mention.place: [] for mention in mentions}
    for index, later in enumerate(mentions):
        for between, earlier in enumerate(reversed(mentions[max(0, index - REACH) : index])):
            if earlier.event.trigger.end > later.event.trigger.start:
                continue  # a model gives one trigger twice only for two events
            features = _of_wording(text, earlier, later) | _of_arguments(earlier, later)
            features |= {"next mention": between == 0, "mentions between": math.log1p(between)}
            pairs.append((earlier.place, later.place, features))
            for mention in (earlier, later):
                conflicts[mention.place].append(not _CONFLICTS.isdisjoint(features))
    # Where some mentions plainly differ, the text tells of several events, and a vague mention may be of any.
    shares = {place: sum(own) / len(own) for place, own in conflicts.items() if own}
    of_all = {"mentions": math.log(min(len(mentions), REACH)), "any conflict": any(shares.values())}
    of_all["share of conflicts"] = sum(shares.values()) / len(mentions)
    for one, other, features in pairs:
        yield one, other, features | of_all | {"own share of conflicts": max(shares[one], shares[other])}


def _mention(document: Document, place: int, first_break: int) -> _Mention:
    event = document.events[place]
    start, end = event.trigger.start, event.trigger.end
    before = _SENTENCE_END.split(document.text[max(0, start - _CONTEXT) : start])[-1]
    near = before + _SENTENCE_END.split(document.text[start : end + _CONTEXT])[0]
    names: dict[str, list[str]] = {}
    for argument in event.arguments:
        if not is_time(argument) and not is_pronoun(argument.text):
            names.setdefault(argument.role, []).append(comparable(argument.text))
    times = [argument for argument in event.arguments if is_time(argument)]
    return _Mention(
        place,
        event,
        comparable(event.trigger.text),
        names,
        [comparable(time.text) for time in times],
        [time.value for time in times if time.value],
        _bigrams(near),
        before,
        start < first_break,
    )


def _of_wording(text: str, earlier: _Mention, later: _Mention) -> Features:
    start, end = earlier.event.trigger.end, later.event.trigger.start
    shared = len(earlier.context & later.context)
    return {
        "bias": 1,
        f"type {later.event.type}": 1,
        f"status {later.event.status or 'actual'}": 1,
        "same trigger": earlier.trigger == later.trigger,
        "triggers share a character": not set(earlier.trigger).isdisjoint(later.trigger),
        "same sentence": (is_near := _SENTENCE_END.search(text, start, min(end, start + 200)) is None),
        "same sentence and trigger": is_near and earlier.trigger == later.trigger,
        "same paragraph": text.find("\n", start, min(end, start + 1000)) < 0,
        "adjacent": end - start < 8,
        "distance": math.log1p(end - start) - 5,
        "headline": earlier.is_in_first_line,
        "headline and lead": earlier.is_in_first_line and end - start < 120,
        "shared context": math.sqrt(shared / max(1, min(len(earlier.context), len(later.context)))),
        "points back": _POINTS_BACK.search(later.before) is not None,
        "later points elsewhere": _POINTS_ELSEWHERE.search(later.before) is not None,
        "earlier points elsewhere": _POINTS_ELSEWHERE.search(earlier.before) is not None,
    }


def _of_arguments(earlier: _Mention, later: _Mention) -> Features:
    features: Counter[str] = Counter()
    for role in earlier.names.keys() & later.names.keys():
        kind = "place" if role.casefold() in ("place", "地点") else "role"
        features[f"{kind} {_agreement(earlier.names[role], later.names[role])}"] += 1
    if earlier.values and later.values:
        agree = any(overlap(*pair) for pair in product(earlier.values, later.values))
        features["dates agree" if agree else "dates differ"] = 1
    elif earlier.times and later.times:
        features["times differ" if set(earlier.times).isdisjoint(later.times) else "times agree"] = 1
    for name, one, other in (("earlier", earlier, later), ("later", later, earlier)):
        features[f"{name} has no names"] = not one.names
        features[f"only {name} has a time"] = bool(one.times and not other.times)
        own = [text for role, texts in one.names.items() if role not in other.names for text in texts]
        is_near_other = [bool(_bigrams(text) & other.context) for text in own]
        features[f"{name} adds a name that is near the other"] = any(is_near_other)
        features[f"{name} adds a new name"] = not all(is_near_other)
    return dict(features)


def _agreement(ones: list[str], others: list[str]) -> str:
    matched = [any(is_part_of(one, other) or is_part_of(other, one) for other in others) for one in ones]
    if any(matched):
        return "agrees" if sum(matched) >= min(len(ones), len(others)) else "agrees in part"
    one, other = " ".join(ones), " ".join(others)
    if pairs := list(product(amounts(one), amounts(other))):
        # A headline rounds a large sum.
        agree = any(math.isclose(a, b, rel_tol=0.05 * (a >= 1000)) for a, b in pairs)
        return "agrees in number" if agree else "differs in number"
    if are_other_names(ones, others):
        return "differs in name"
    if _bigrams(one) & _bigrams(other):
        return "shares a word"
    return "differs" if set(one.replace(" ", "")).isdisjoint(other) else "shares a character"


def _bigrams(text: str) -> set[str]:
    return set(map(str.__add__, text, text[1:]))
