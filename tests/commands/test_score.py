import json

import pytest

GOLD = "fixtures/formats/fewfc.json"


@pytest.fixture
def records(root):
    return list(map(json.loads, (root / "fixtures/formats/documents.jsonl").read_text("utf-8").splitlines()))


@pytest.fixture
def score(allennlp):
    def run(records, *options, gold=GOLD, check=True):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        return allennlp("score", gold, "-", *options, input=lines, check=check)

    return run


def test_documents_pair_by_id_and_arguments_are_scored(score, records):
    records[1]["events"][0]["type"] = "Attack"
    records[2] |= {"id": 3, "events": []}
    result = json.loads(score(records[::-1], "--json").stdout)
    counts = {name: (row["correct"], row["predicted"], row["gold"]) for name, row in result["scores"].items()}
    assert (result["match"], result["documents"]) == ("exact", 3)
    assert (counts["identification"], counts["classification"]) == ((2, 2, 3), (1, 2, 3))
    assert (counts["type/Attack"], counts["tied_argument_classification"]) == ((0, 1, 0), (1, 2, 3))
    assert all(row["f1_interval"][0] <= row["f1"] <= row["f1_interval"][1] for row in result["scores"].values())


def test_partial_overlap_is_named_as_such(score, records):
    records[2]["events"][0]["trigger"] = {"start": 3, "end": 6}
    # This gold has neither ids nor arguments.
    exact, partial = (
        score(records, "--match", m, gold="fixtures/formats/tags.bio").stdout for m in ("exact", "partial")
    )
    assert exact.startswith("Exact match") and "Classification 66.7 66.7 66.7" in " ".join(exact.split())
    assert partial.startswith("Partial overlap") and "Classification 100.0 100.0 100.0" in " ".join(partial.split())
    assert "argument" not in exact.lower()


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda records: records[:2], "fewfc.json, line 3: document '3' has no prediction"),
        (lambda records: [*records, records[0]], "input, line 4: document '1' has no gold"),
        (lambda records: [{**each, "id": None} for each in records[:2]], "line 3: no partner"),
        (lambda records: [{**records[0], "text": "今天下雨。"}, *records[1:]], "At 2 it has '下雨。' for '天晴。'"),
        (lambda records: [{"body": "他"}], "--predicted-from"),
    ],
)
def test_documents_that_do_not_pair_up_are_an_error(score, records, change, message):
    result = score(change(records), check=False)
    assert (result.returncode, result.stdout) == (1, "") and message in result.stderr


@pytest.mark.parametrize(
    "content, message",
    [("a", "no labels"), ('{"text": "a"}', "unlabelled"), ('{"text": "a", "events": []}', "no events")],
)
def test_unlabelled_text_is_no_gold(score, tmp_path, content, message):
    (tmp_path / "gold").write_text(content)
    result = score([{"text": "a", "events": []}], gold=tmp_path / "gold", check=False)
    assert result.returncode == 1 and message in result.stderr


def test_types_limits_the_gold_and_the_predictions(score, records):
    kept = records[1]["events"][0]["type"]
    records[2]["events"][0]["type"] = "Unlabelled"
    row = json.loads(score(records, "--json", "--types", kept).stdout)["scores"]["classification"]
    assert 0 < row["correct"] == row["predicted"] == row["gold"] < 3
    assert "has no Misspelt event" in score(records, "--types", "Misspelt", check=False).stderr
