import json
import re

import pytest

from event_toolkit.formats import read_corpus


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8"))


@pytest.mark.parametrize(
    "page, events",
    [
        ("data.md", [("Business.Start-Org", 8, "Intel"), ("Resign", 6, "乙"), ("Arrest", 2, "警方")]),
        ("labelling-tools.md", [("收购", 5, "甲公司")]),
    ],
)
def test_the_example_records_are_read(root, tmp_path, page, events):
    (path := tmp_path / "examples.jsonl").write_text("".join(blocks(root / "docs" / page, "json")), "utf-8")
    found = [event for document in read_corpus(path) for event in document.events]
    assert [(event.type, event.trigger.start, event.arguments[0].text) for event in found] == events


def test_the_example_format_works_from_outside_the_package(allennlp, root, tmp_path):
    page = root / "docs/formats.md"
    (tmp_path / "keywords.py").write_text(*blocks(page, "python"), "utf-8")
    (tmp_path / "news.keywords").write_text("他辞职了\tResign\t辞职\n他走了\n", "utf-8")
    words = blocks(page, "sh")[0].split()[1:]
    assert "news.keywords, line 2" in allennlp(*words, "--from", "keywords", cwd=tmp_path, check=False).stderr
    result = allennlp(*words, "--skip-bad", cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    (event,) = json.loads((tmp_path / "news.jsonl").read_bytes())["events"]
    assert event["trigger"] == {"start": 1, "end": 3, "text": "辞职"}
    assert "torch" not in {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
