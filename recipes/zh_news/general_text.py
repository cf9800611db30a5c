"""Write the written training text as the package ships it: normalised sentences, with their triggers and types.

python general_text.py ../../event_toolkit/shipped/general-text.jsonl.gz
"""

import gzip
import json
import sys
from collections.abc import Iterator

from build_corpus import HERE, part_of
from markup import Record, written_documents

from event_toolkit import Document
from event_toolkit.text.normalising import normalise
from event_toolkit.text.segments import TextPipeline


def sentences(document: Record) -> Iterator[Record]:
    text = document["text"]
    for segment in TextPipeline("characters").segments(Document(text)):
        start, end = segment.span
        sentence = normalise(text[start:end], start)
        places = {offset: place for place, offset in enumerate(sentence.starts)}
        events = [
            {"type": event["type"], "trigger": {"start": places[first], "end": places[last] + 1}}
            for event in document["events"]
            if (first := event["trigger"]["start"]) in places and (last := event["trigger"]["end"] - 1) in places
        ]
        yield {"text": sentence.text, "events": events}


def lines() -> Iterator[str]:
    for path in sorted(HERE.glob("written/*.txt")):
        for document in written_documents(path) if part_of(path) == "train" else ():
            yield from (json.dumps(each, ensure_ascii=False) + "\n" for each in sentences(document))


if __name__ == "__main__":
    with open(sys.argv[1], "wb") as file:
        file.write(gzip.compress("".join(lines()).encode(), mtime=0))
