import csv
import json

import pytest

DOCUMENTS = "fixtures/formats/documents.jsonl"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def event(type, start, end, **keys):
    return {"type": type, "trigger": {"start": start, "end": end}, **keys}


def test_the_output_is_utf_8_in_any_locale_and_needs_no_heavy_import(allennlp, root):
    result = allennlp(
        "convert", "fixtures/formats/casee.json", "-", env={"LC_ALL": "C", "PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert result.stdout == (root / DOCUMENTS).read_text("utf-8")
    assert {line.split("|")[-1].strip() for line in result.stderr.splitlines()}.isdisjoint({"torch", "numpy", "rich"})


def test_bio_says_what_it_cannot_hold(allennlp, tmp_path):
    events = [event("Attack", 0, 1), event("Injure", 0, 2, score=0.5, arguments=[{"role": "R", "start": 2, "end": 3}])]
    result = allennlp(
        "convert", "-", tmp_path / "out.bio", input=lines({"id": "a", "text": "烧伤他", "events": events})
    )
    assert (tmp_path / "out.bio").read_text("utf-8") == "烧\tB-Attack\n伤\tO\n他\tO\n\n"
    reported = {line.strip() for line in result.stderr.splitlines()[1:]}
    assert reported == {"ids: 1", "arguments: 1", "scores: 1", "events that share a token with another: 1"}


def test_raw_text_goes_to_doccano_for_labelling(allennlp):
    result = allennlp("convert", "-", "-", "--to", "doccano", input="他辞职了。\n")
    assert (json.loads(result.stdout), result.stderr) == ({"id": "1", "text": "他辞职了。", "label": []}, "")


def test_csv_opens_in_excel_with_formulas_as_text(allennlp, tmp_path):
    events = [event("=1+1", 5, 7, score=0.25, arguments=[{"role": "@who", "start": 0, "end": 2}])]
    records = lines({"id": "007", "text": '-他,\n"辞职', "events": events}, {"text": "完", "events": []})
    result = allennlp("convert", "-", tmp_path / "out.csv", input=records)
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfdocument,type,")
    with open(tmp_path / "out.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[:8] for row in csv.reader(file)][1:] == [
            ["'007", "'=1+1", "辞职", "5", "7", "0.25", "'@who: -他", "'-他, \"【辞职】"]
        ]
    assert "documents without events: 1" in result.stderr


def test_split_is_seeded_and_by_default_gives_the_named_parts(allennlp, tmp_path):
    def split(name, *options):
        allennlp("convert", "fixtures/sample", tmp_path / name, "--split", *options)
        return {path.name: path.read_text("utf-8").splitlines() for path in (tmp_path / name).iterdir()}

    default, other = split("a"), split("b", "--seed", "1", "--shares", "80,20,0")
    assert default["dev.jsonl"] == allennlp("convert", "fixtures/sample#dev", "-").stdout.splitlines()
    assert {name: len(part) for name, part in other.items()} == {"train.jsonl": 72, "dev.jsonl": 18}
    assert sorted(line for part in default.values() for line in part) == sorted(
        other["train.jsonl"] + other["dev.jsonl"]
    )
    assert not set(default["dev.jsonl"]) <= set(other["dev.jsonl"])


def test_a_split_writes_all_files_or_none(allennlp, tmp_path):
    (tmp_path / "test.jsonl").mkdir()
    assert allennlp("convert", DOCUMENTS, tmp_path, "--split", check=False).returncode == 1
    assert [path.name for path in tmp_path.iterdir()] == ["test.jsonl"]


def test_an_earlier_split_is_replaced_only_on_request_and_whole(allennlp, tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    allennlp("convert", DOCUMENTS, tmp_path, "--split")
    earlier, again = files(), ["convert", DOCUMENTS, tmp_path, "--split", "--shares", "90,10,0"]
    for words in (again, again[:-2]):
        assert "test.jsonl already" in allennlp(*words, check=False).stderr and files() == earlier
    allennlp(*again, "--force")
    assert {name: content.count(b"\n") for name, content in files().items()} == {"train.jsonl": 2, "dev.jsonl": 1}


def test_bad_lines_are_all_listed_or_left_out(allennlp, tmp_path):
    records = lines({"text": "a"}, {"text": None}, {"text": "b"}, [])
    refused = allennlp("convert", "-", tmp_path / "out.jsonl", input=records, check=False)
    assert refused.returncode == 1 and all(words in refused.stderr for words in ("line 2", "line 4", "--skip-bad"))
    assert not list(tmp_path.iterdir())
    skipped = allennlp("convert", "-", "-", "--skip-bad", input=records)
    assert skipped.stdout == lines({"text": "a"}, {"text": "b"}) and "Left out 2 bad" in skipped.stderr


@pytest.mark.parametrize(
    "words, message",
    [
        (["-", "old.jsonl"], "standard input, line 2"),
        (["old.jsonl", "old.jsonl"], "is an input too"),
        (["old.jsonl", "new.dat"], "--to"),
        (["old.jsonl", "new", "--to", "fewfc"], "can be read, but not written"),
        (["old.jsonl", "new", "--from", "fewcf"], "'fewcf' is not a format"),
        (["old.jsonl", "new", "--split"], "too few documents"),
        (["old.jsonl", "new", "--seed", "0"], "go with --split"),
    ],
)
def test_a_mistake_leaves_the_folder_as_it_was(allennlp, tmp_path, words, message):
    (tmp_path / "old.jsonl").write_text(old := lines({"text": "old"}))
    result = allennlp("convert", *words, input='{"text": "a"}\n{"text', check=False, cwd=tmp_path)
    assert result.returncode == 1 and message in result.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.jsonl", old)]


def test_shifted_doccano_spans_are_pointed_out(allennlp, tmp_path):
    (tmp_path / "in.jsonl").write_text(lines({"text": "😀甲公司收购了它。", "label": [[4, 6, "Buy"]]}))
    assert "Use --from doccano-code-points" in allennlp("convert", tmp_path / "in.jsonl", "-").stderr


def test_the_text_may_be_under_another_key(allennlp, tmp_path):
    (path := tmp_path / "in.jsonl").write_text(lines({"body": "a"}))
    assert "--text-column" in allennlp("convert", path, "-", check=False).stderr
    assert json.loads(allennlp("convert", path, "-", "--text-column", "body").stdout)["text"] == "a"
