"""Put the labels back on their text, and write the corpus as document files.

python build_corpus.py TEXT... --output-dir DIR

TEXT is each file of raw text that the labels refer to. README.md names them.
"""

import json
import zlib
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from markup import Record, written_documents

from event_toolkit import Document, read

HERE = Path(__file__).parent
#: By the start of a file's name. All other files are the part "train".
PARTS = ("dev", "test", "first-test", "second-test", "feed", "disputed")


def real_documents(path: Path, texts: dict[str | int | None, Document]) -> Iterator[Record]:
    """Each labelled passage, which is a whole article or one sentence of it, as a document."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        passage = json.loads(line)
        if (source := texts.get(passage["id"])) is None:
            raise SystemExit(f"{path}, line {number}: none of the texts has the id {passage['id']}.")
        text = source.text[passage["start"] : passage["end"]]
        if zlib.crc32(text.encode()) != passage["crc32"]:
            raise SystemExit(f"{path}, line {number}: the text of {passage['id']} is not the one that was labelled.")
        id = passage["id"] if text == source.text else f"{passage['id']}:{passage['start']}"
        yield {"id": id, "text": text, "events": passage["events"], "date": source.date, "labelled_by": "model"}


def part_of(path: Path) -> str:
    return next((part for part in PARTS if path.stem.startswith(f"{part}-")), "train")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--output-dir", type=Path, required=True)
    args = parser.parse_args()
    texts = {document.id: document for path in args.texts for document in read(path)}
    parts: dict[str, list[Record]] = defaultdict(list)
    for path in sorted(HERE.glob("labels/*.jsonl")):
        parts[part_of(path)] += real_documents(path, texts)
    for path in sorted(HERE.glob("written/*.txt")):
        part = "train" if part_of(path) == "train" else f"written-{part_of(path)}"
        parts[part] += (document | {"labelled_by": "model"} for document in written_documents(path))
    args.output_dir.mkdir(parents=True, exist_ok=True)
    for part, documents in parts.items():
        lines = (json.dumps(document, ensure_ascii=False) + "\n" for document in documents)
        (args.output_dir / f"{part}.jsonl").write_text("".join(lines), encoding="utf-8")
        print(f"{part}: {len(documents):,} documents, {sum(len(each['events']) for each in documents):,} events")
