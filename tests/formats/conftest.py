import json

import pytest

from event_toolkit.formats import Labels, scan_corpus
from event_toolkit.formats.source import raising


@pytest.fixture(scope="session")
def samples(root):
    return root / "fixtures/formats"


@pytest.fixture
def saved(tmp_path):
    """`saved(content, name)` writes bytes, text, or records as JSON Lines, and gives the path."""

    def save(content, name="corpus.jsonl"):
        if isinstance(content, list):
            content = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def converted():
    """`converted(path, format)` gives the documents as `convert` reads them, labelled or not."""
    return lambda path, format=None: list(raising(scan_corpus(path, format, labels=Labels.OPTIONAL)))


@pytest.fixture(scope="session")
def outline():
    """`outline(document)` gives each event's type, trigger, status and arguments, without offsets."""
    return lambda document: [
        (event.type, event.trigger.text, event.status, *(f"{each.role}:{each.text}" for each in event.arguments))
        for event in document.events
    ]
