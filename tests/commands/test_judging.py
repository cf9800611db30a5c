import json


def test_skip_bad_leaves_out_bad_gold_with_its_prediction_but_no_bad_prediction(allennlp, root, tmp_path):
    sound, damaged = root / "fixtures/formats/documents.jsonl", tmp_path / "damaged.jsonl"
    damaged.write_text(sound.read_text("utf-8").replace('"start": 1,', '"start": 2,'), "utf-8")
    result = allennlp("score", damaged, sound, "--skip-bad", "--json")
    row = json.loads(result.stdout)["scores"]["classification"]
    assert (row["gold"], row["predicted"], row["f1"]) == (1, 1, 1) and "Left out 1 bad" in result.stderr
    refused = allennlp("score", sound, damaged, "--skip-bad", check=False)
    assert refused.returncode == 1 and "damaged.jsonl, line 2" in refused.stderr
