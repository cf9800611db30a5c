"""Which predicted document goes with which gold one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from event_toolkit.documents import Document
from event_toolkit.errors import InputError


def paired(gold: Iterable[Document], predicted: Iterable[Document]) -> Iterator[tuple[Document, Document]]:
    """Yield each gold document with its prediction, in the gold's order.

    Documents pair by id, unless a side lacks ids or the same texts come in the same order under other ids.
    Both sides are streamed until two ids differ. From there on, they are held in memory.
    """
    gold, predicted = iter(gold), iter(predicted)
    all_have_ids = True
    for count, (one, other) in enumerate(zip_longest(gold, predicted)):
        all_have_ids &= all(each.id is not None for each in (one, other) if each)
        if one is None or other is None or (all_have_ids and str(one.id) != str(other.id)):
            wanted, found = [each for each in (one, *gold) if each], [each for each in (other, *predicted) if each]
            yield from _rest(wanted, found, all_have_ids, count)
            return
        yield _checked(one, other)


def _rest(
    gold: list[Document], predicted: list[Document], all_had_ids: bool, done: int
) -> Iterator[tuple[Document, Document]]:
    if all_had_ids and all(document.id is not None for document in (*gold, *predicted)):
        wanted, found = _by_id(gold), _by_id(predicted)
        if wanted.keys() == found.keys():
            predicted = [found[key] for key in wanted]
        elif [document.text for document in gold] != [document.text for document in predicted]:
            raise InputError("\n".join([*_unpaired(wanted, found, "prediction"), *_unpaired(found, wanted, "gold")]))
    yield from map(_checked, gold, predicted)
    if len(gold) != len(predicted):
        spare = max(gold, predicted, key=len)[min(len(gold), len(predicted))]
        sizes = f"{done + len(gold)} documents are gold, and {done + len(predicted)} predicted"
        raise InputError(f"{_place(spare)}: no partner. {sizes}.")


def _checked(gold: Document, predicted: Document) -> tuple[Document, Document]:
    for document in (gold, predicted):
        if not document.is_labelled:
            raise InputError(f"{_place(document)}: it is unlabelled, so it cannot be scored.")
    if gold.text != predicted.text:
        at = next(at for at, (a, b) in enumerate(zip_longest(gold.text, predicted.text)) if a != b)
        raise InputError(
            f"{_place(predicted)}: the text is not that of {_place(gold)}, so their offsets cannot be compared. "
            f"At {at} it has {predicted.text[at : at + 20]!r} for {gold.text[at : at + 20]!r}."
        )
    return gold, predicted


def _place(document: Document) -> str:
    """A document that was made in Python has no file and line."""
    return document.origin or f"the document that starts {document.text[:20]!r}"


def _by_id(documents: Sequence[Document]) -> dict[tuple[str, int], Document]:
    """Documents that share an id are told apart by their order."""
    seen: Counter[str] = Counter()
    keyed = {}
    for document in documents:
        seen[id := str(document.id)] += 1
        keyed[id, seen[id]] = document
    return keyed


def _unpaired(side: dict[tuple[str, int], Document], other: dict[tuple[str, int], Document], lack: str) -> list[str]:
    spare = [document for key, document in side.items() if key not in other]
    return [f"{_place(one)}: document {one.id!r} has no {lack} ({len(spare)} in all have none)." for one in spare[:1]]
