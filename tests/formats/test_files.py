import gzip
import os
import shutil

import pytest

from event_toolkit import InputError
from event_toolkit.formats.digests import digest_of, paths_in, with_digests
from event_toolkit.formats.files import open_output, read_lines, scan_lines
from event_toolkit.formats.guard import check_outputs


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tree/bn").mkdir(parents=True)
    for name in ("a.jsonl", "ids.txt", "tree/bn/x.sgm", "tree/events.jsonl"):
        (tmp_path / name).write_text(name)
    (tmp_path / "soft").symlink_to("a.jsonl")
    (tmp_path / "hard").hardlink_to(tmp_path / "tree/bn/x.sgm")
    return tmp_path


def test_gzip_is_written_and_read(tmp_path):
    with open_output(tmp_path / "a.txt.gz") as file:
        file.write("\ufeff甲\r\n乙")
    assert gzip.decompress((tmp_path / "a.txt.gz").read_bytes()).decode() == "\ufeff甲\r\n乙"
    assert [line.text for line in read_lines(tmp_path / "a.txt.gz")] == ["甲", "乙"]


@pytest.mark.parametrize("content", [b"plain", gzip.compress(b"line\n" * 100)[:-12]])
def test_a_damaged_gzip_file_is_named(tmp_path, content):
    (tmp_path / "a.gz").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.gz: not a whole gzip"):
        list(read_lines(tmp_path / "a.gz"))


def test_scanning_goes_on_after_a_cut_character(tmp_path):
    (tmp_path / "a").write_bytes("甲\n乙".encode()[:-1] + "\n丙".encode())
    first, error, last = scan_lines(tmp_path / "a")
    assert (first.text, last.text, last.number) == ("甲", "丙", 3)
    assert "line 2: not UTF-8" in str(error)


@pytest.mark.parametrize(
    ("output", "input"),
    [
        ("a.jsonl", "a.jsonl#train"),
        ("ids.txt", "a.jsonl#ids.txt"),
        ("soft", "a.jsonl"),
        ("tree/../a.jsonl", "soft"),
        ("tree/bn/x.sgm", "tree#dev"),
        ("hard", "tree"),
    ],
)
def test_no_input_is_written_over_by_any_name(project, output, input):
    with pytest.raises(InputError, match="is an input too"):
        check_outputs([output], [None, input])


def test_results_may_be_written_again_beside_the_inputs(project):
    check_outputs(["tree/events.jsonl", "tree/new.txt", os.devnull, os.devnull, None], ["tree", "a.jsonl"])
    with pytest.raises(InputError, match="same file"):
        check_outputs(["new", "./new"], [])


def test_a_digest_follows_content_and_not_paths_or_dates(project):
    before = digest_of("tree#ids.txt", "a.jsonl")
    shutil.copytree("tree", "moved", copy_function=shutil.copyfile)
    (project / "moved/.DS_Store").write_text("x")
    assert digest_of(f"{project}/moved#{shutil.copy('ids.txt', 'list.txt')}", "soft") == before

    digests = {before, digest_of("tree#train", "a.jsonl"), digest_of("tree#dev", "a.jsonl")}
    digests.add(digest_of("tree#ids.txt", "a.jsonl", settings={"size": 1}))
    for name in ("ids.txt", "a.jsonl", "tree/bn/x.sgm"):
        (project / name).write_text("changed")
        digests.add(digest_of("tree#ids.txt", "a.jsonl"))
    (project / "tree/bn/x.sgm").rename("tree/bn/y.sgm")
    assert len(digests | {digest_of("tree#ids.txt", "a.jsonl")}) == 8


def test_the_paths_of_a_config(project):
    config = {"type": "tree", "train_data_path": "tree#train", "more": [{"x": "a.jsonl"}, "missing.txt", ""]}
    assert list(paths_in(config)) == ["tree#train", "a.jsonl"]
    assert with_digests(config)["more"] == [{"x": digest_of("a.jsonl")}, "missing.txt", ""]
