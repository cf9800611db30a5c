import json
import tarfile

import pytest
from allennlp.models import archive_model, load_archive

from event_toolkit.training.archived_config import without_folders


@pytest.mark.parametrize(
    "path, kept",
    [
        ("/home/li/新闻.jsonl", "新闻.jsonl"),
        ("/home/li/ace/#train", "ace/#train"),
        ("data/ace#/home/li/ids.txt", "data/ace#ids.txt"),
        ("~/work/a.txt", "a.txt"),
        ("C:\\Users\\li\\a.txt", "a.txt"),
        ("(/home/li/a.zip)#in/b.txt", "(a.zip)#in/b.txt"),
        ("https://example.com/a/b.txt", "https://example.com/a/b.txt"),
        ("/", "/"),
    ],
)
def test_only_the_paths_that_loading_never_reads_lose_their_folders(path, kept):
    def config(unread):
        model = {"type": "event_detector", "embedder": {"pretrained_file": unread, "model_name": path}}
        return {"model": model, "dataset_reader": {"file": path}, "data_loader": {"sources": [{"path": unread}]}}

    assert without_folders(config(path)) == config(kept)


def test_the_archive_has_no_folder_and_loads_but_the_run_keeps_its_config(root, tmp_path):
    with tarfile.open(root / "fixtures/stored/archive-1.tar.gz") as stored:
        stored.extractall(tmp_path, filter="data")
    config = json.loads((tmp_path / "config.json").read_bytes()) | {"train_data_path": "/home/li/news.jsonl"}
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert load_archive(archive_model(tmp_path, "weights.th")).config["train_data_path"] == "news.jsonl"
    assert json.loads((tmp_path / "config.json").read_bytes()) == config
