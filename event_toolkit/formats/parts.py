"""`PATH#train`, `#dev`, `#test` and `PATH#ids.txt`: parts of a corpus."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping

from event_toolkit.documents import Document
from event_toolkit.errors import InputError
from event_toolkit.formats.files import read_lines

# The paper's split of ACE 2005, in documents. A corpus of another size gets the same shares.
SHARES = {"train": 509, "dev": 60, "test": 64}


def path_and_part(name: str) -> tuple[str, str | None]:
    """Cut at the last `#` that follows an existing path, since paths may hold one themselves."""
    if not os.path.exists(name):
        for mark in reversed(list(re.finditer("#", name))):
            if os.path.exists(name[: mark.start()]):
                return name[: mark.start()], name[mark.end() :]
    return name, None


def select(documents: list[Document], part: str) -> list[Document]:
    if part in SHARES:
        return split(documents)[part]
    if not os.path.isfile(part):
        raise InputError(f"#{part} is not #train, #dev, #test, or the path of a file that lists document ids.")
    return _listed(documents, part)


def split(documents: list[Document], seed: int = 0, shares: Mapping[str, int] = SHARES) -> dict[str, list[Document]]:
    """A random split that depends on the ids and the seed alone. Records that share an id or a doc_id stay together."""
    keys = [next(iter(_names(document)), document.text) for document in documents]
    shuffled = sorted(set(keys), key=lambda key: hashlib.sha256(f"{seed} {key!a}".encode()).digest())
    dev, test = (
        shares[part] and max(1, round(len(shuffled) * shares[part] / sum(shares.values()))) for part in ("dev", "test")
    )
    part_of = dict.fromkeys(shuffled[:dev], "dev") | dict.fromkeys(shuffled[dev : dev + test], "test")
    parts: dict[str, list[Document]] = {part: [] for part in SHARES}
    for key, document in zip(keys, documents, strict=True):
        parts[part_of.get(key, "train")].append(document)
    return parts


def _names(document: Document) -> list[str]:
    """Corpora of sentences, such as OneIE's and CHED, name the whole document in `doc_id`."""
    return [str(name) for name in (document.extra.get("doc_id"), document.id) if name is not None]


def _listed(documents: list[Document], list_path: str) -> list[Document]:
    ids = {name for document in documents for name in _names(document)}
    by_loose_id = _by_loose_form(ids)
    wanted: set[str] = set()
    for line in read_lines(list_path):
        if name := line.text.strip():
            matches = [name] if name in ids else by_loose_id.get(_loose(name), [])
            if len(matches) != 1:
                raise InputError(f"{line.origin}: {len(matches) or 'no'} documents of the corpus have the id {name!r}.")
            wanted.update(matches)
    return [document for document in documents if wanted.intersection(_names(document))]


def _by_loose_form(ids: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in ids:
        groups.setdefault(_loose(name), []).append(name)
    return groups


def _loose(name: str) -> str:
    """Published ACE lists write `_` for `.`, and some keep the folder or suffixes such as `.sgm.docxml`."""
    return re.sub(r"^.*[/\\]|(\.(sgm|apf|ag|xml|docxml|tab|txt|json))+$", "", name).replace(".", "_")
