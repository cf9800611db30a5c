"""From the markup of guide.md to offsets.

python markup.py written/FILE.txt                  checks written text, and counts its events
python markup.py BATCH.json MARKUP labels/OUT.jsonl   places the labels of a batch of real text
"""

import json
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]

STATUSES = {"a": "actual", "n": "negated", "p": "possible", "g": "generic"}
_GUIDE = Path(__file__).with_name("guide.md").read_text(encoding="utf-8")
ROLES = {
    type: {"Time", "Place", *re.findall(r"\w+", roles)}
    for type, roles in re.findall(r"^\| (\w+\.[\w-]+) \|(.*?)\|", _GUIDE, re.MULTILINE)
}
_TYPES = {type.partition(".")[2]: type for type in ROLES}


def event_of(fields: list[str], sentence: str, offset: int) -> Record:
    """The event of one line of markup, for a sentence that starts at `offset` of its document."""
    quote, name, status, number, *arguments = map(str.strip, fields)
    if name not in _TYPES or status not in STATUSES or not number.isdecimal():
        raise ValueError(f"{name}|{status}|{number} is not a type, a status and a number")
    trigger, *others = _occurrences(quote, sentence)
    if others:
        raise ValueError(f"{quote} occurs {1 + len(others)} times; say which, as in {quote}#1")
    placed = []
    for role, _, text in (argument.partition("=") for argument in arguments):
        if role not in ROLES[_TYPES[name]]:
            raise ValueError(f"{name} has no role {role}")
        nearest = min(_occurrences(text, sentence), key=lambda span: _gap(span, trigger))
        placed.append({"role": role, "start": offset + nearest[0], "end": offset + nearest[1]})
    return {
        "type": _TYPES[name],
        "trigger": {"start": offset + trigger[0], "end": offset + trigger[1]},
        "status": STATUSES[status],
        "event_id": f"{name}-{number}",
        "arguments": placed,
    }


def written_documents(path: Path) -> Iterator[Record]:
    """`# genre` starts a document, `> ` a sentence, `>> ` a sentence on a new line, and `|` an event."""
    documents: list[Record] = []
    faults = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        mark, _, content = line.partition(" ")
        if mark == "#":
            documents.append({"id": f"{path.stem}-{len(documents) + 1}", "genre": content, "text": "", "events": []})
        elif mark in (">", ">>"):
            text = documents[-1]["text"]
            text += "\n\n" if text and (mark == ">>" or text[-1] not in "。！？”") else ""
            sentence, offset, documents[-1]["text"] = content, len(text), text + content
        elif line.strip():
            try:
                documents[-1]["events"].append(event_of(line.split("|")[1:], sentence, offset))
            except ValueError as error:
                faults.append(f"{path}, line {number}: {error}")
    if faults:
        sys.exit("\n".join(faults))
    yield from documents


def placed_labels(batch: list[Record], path: Path) -> list[Record]:
    """For each passage of the batch, its place in its document, a checksum of its text, and its events."""
    sentences = [(passage, *span) for passage in batch for span in passage["sentences"]]
    events: dict[int, list[Record]] = {id(passage): [] for passage in batch}
    unread, faults = set(range(1, len(sentences) + 1)), []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        try:
            if line.strip():
                index, *fields = line.split("|")
                passage, start, end = sentences[int(index) - 1]
                unread.discard(int(index))
                if fields != ["-"]:
                    events[id(passage)].append(event_of(fields, passage["text"][start:end], start))
        except (ValueError, IndexError) as error:
            faults.append(f"{path}, line {number} ({line[:20]}): {error}")
    if faults or unread:
        sys.exit("\n".join([*faults, f"Sentences with no line: {sorted(unread)}"]))
    return [
        {key: passage[key] for key in ("id", "start", "end")}
        | {"crc32": zlib.crc32(passage["text"].encode()), "events": events[id(passage)]}
        for passage in batch
    ]


def _occurrences(quote: str, sentence: str) -> list[tuple[int, int]]:
    numbered = re.fullmatch(r"(.+)#([1-9]\d?)", quote)
    text = numbered[1] if numbered else quote
    spans = [match.span() for match in re.finditer(re.escape(text), sentence)] if text else []
    if spans := spans[int(numbered[2]) - 1 :][:1] if numbered else spans:
        return spans
    raise ValueError(f"{quote!r} is not in the sentence")


def _gap(span: tuple[int, int], trigger: tuple[int, int]) -> tuple[bool, int]:
    gap = max(span[0] - trigger[1], trigger[0] - span[1])
    return gap < 0, gap


if __name__ == "__main__":
    first, *rest = map(Path, sys.argv[1:])
    if rest:
        labelled = placed_labels(json.loads(first.read_bytes()), rest[0])
        rest[1].write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in labelled))
    else:
        labelled = list(written_documents(first))
        print(len(re.findall("^>", first.read_text(encoding="utf-8"), re.MULTILINE)), "sentences")
    print(dict(Counter(event["type"].partition(".")[2] for each in labelled for event in each["events"]).most_common()))
