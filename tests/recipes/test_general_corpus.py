import gzip
import json
import subprocess
import sys
from collections import Counter
from importlib import import_module

import pytest

import event_toolkit
from event_toolkit.shipped import GENERAL_TEXT


@pytest.fixture
def folder(root):
    return root / "recipes/zh_news"


@pytest.fixture
def markup(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    return import_module("markup")


def test_markup_gives_offsets(markup):
    event = markup.event_of(["辞职#2", "End-Position", "n", "1", "Person=乙"], "乙说甲辞职，但乙没辞职。", 100)
    assert (event["type"], event["status"]) == ("Personnel.End-Position", "negated")
    assert (event["trigger"]["start"], event["arguments"]) == (109, [{"role": "Person", "start": 107, "end": 108}])
    with pytest.raises(ValueError, match="occurs 2 times"):
        markup.event_of(["辞职", "End-Position", "a", "1"], "甲辞职，乙辞职。", 0)


def test_the_written_training_text_has_every_type_100_times(folder, markup):
    paths = [path for path in folder.glob("written/*.txt") if not path.name.startswith(("dev", "test"))]
    types = Counter(
        event["type"] for path in paths for each in markup.written_documents(path) for event in each["events"]
    )
    assert len(types) == 50
    assert min(types.values()) >= 100


def test_labels_on_real_text_hold_no_text_and_keep_the_parts_apart(folder):
    assert all(path.read_bytes().isascii() for path in folder.glob("labels/*"))
    train, dev, test = (
        {
            json.loads(line)["id"]
            for name in names
            for path in folder.glob(f"labels/{name}-*")
            for line in path.read_text().splitlines()
        }
        for names in (["articles", "sentences", "doubtful", "disputed"], ["dev"], ["test"])
    )
    assert train and dev and test
    assert len(train | dev | test) == len(train) + len(dev) + len(test)


def test_raw_text_loses_what_is_held_out(root, tmp_path):
    held, kept = "两国外长今天上午在北京举行了会谈。", "港口昨天因大雾关闭了三个小时。"
    texts = {
        "a": f"{kept}\n\n据報道，雙方很滿意。兩國外長今天上午在北京舉行了會談。",
        "b": kept,
        "dev": "另一个版本的同一篇文章。",
    }
    (tmp_path / "raw.jsonl").write_text("\n".join(json.dumps({"id": id, "text": text}) for id, text in texts.items()))
    (tmp_path / "dev.jsonl").write_text(json.dumps({"id": "dev", "text": held}))
    options = ["raw.jsonl", "--without", "dev.jsonl", "--output-file", "out.jsonl"]
    subprocess.run([sys.executable, root / "recipes/raw_text.py", *options], cwd=tmp_path, check=True)
    assert [(each.id, each.text) for each in event_toolkit.read(tmp_path / "out.jsonl")] == [("a", kept)]


def test_the_shipped_general_text_is_what_its_recipe_writes(folder, tmp_path):
    subprocess.run([sys.executable, folder / "general_text.py", tmp_path / "general.jsonl.gz"], check=True)
    assert gzip.decompress((tmp_path / "general.jsonl.gz").read_bytes()) == gzip.decompress(GENERAL_TEXT.read_bytes())
