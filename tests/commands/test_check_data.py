import json

import pytest


def record(text, *triggers, **keys):
    spans = [(type, text.index(word), word) for type, word in triggers]
    events = [{"type": type, "trigger": {"start": at, "end": at + len(word), "text": word}} for type, at, word in spans]
    return json.dumps({"text": text, "events": events, **keys})


@pytest.fixture
def check(allennlp, tmp_path):
    def run(*options, **splits):
        for name, records in splits.items():
            (tmp_path / name).write_text("\n".join(records))
        result = allennlp("check-data", *splits, *options, check=False, cwd=tmp_path)
        return result.returncode, " ".join(result.stdout.split())

    return run


def test_counts_leaks_and_ceilings(check):
    resign, buy = (
        record("他辞职了。", ("Resign", "辞职"), id="a"),
        record("公司收购了它。", ("Buy", "收购"), ("Invest", "收购")),
    )
    status, report = check(
        test=[resign, record("公司 收購了它。"), record("他死了。", ("attack ", "死"))],
        train=[resign, record("他辞职了。", id="a"), buy, record("他被烧伤。", ("Attack", "烧"))],
    )
    assert status == 0
    for finding in [
        "Documents 4 3",
        "Resign 1 1",
        "(att_bilstm) 50.0 100.0 A tag for each character 75.0 100.0 For each character and type (fast) 100.0 100.0",
        "Use training_config/fast.jsonnet",
        "train: 1 id is used more than once. a",
        "1 text repeats an earlier one, 1 with other triggers. train, line 2 = train, line 1",
        "烧 in 烧伤 (1)",
        "test: 1 text is in train too, and 1 more once normalised",
        "4 types have under 10 triggers",
        "test: 1 type is not in training, so will be missed: attack (1)",
        "'Attack' and 'attack ' look alike",
    ]:
        assert finding in report


def test_a_user_dictionary_changes_the_advice(check, tmp_path):
    (tmp_path / "words.txt").write_text("出生 99999999\n", encoding="utf-8")
    train = [record("鲁迅出生于绍兴。", ("Be-Born", "出生"))]
    assert "Use training_config/fast.jsonnet" in check(train=train)[1]
    assert "Use training_config/att_bilstm.jsonnet" in check("--user-dictionary", "words.txt", train=train)[1]


def test_every_fault_is_listed(check):
    good = record("He quit.", ("Resign", "quit"))
    status, report = check(train=[good.replace("He", "She"), good, "{", good.replace("quit.", "")], dev=[])
    assert status == 1 and report.count("error:") == 4
    assert all(f"error: {place}:" in report for place in ("train, line 1", "train, line 3", "train, line 4", "dev"))
    assert "Documents 1 0" in report


def test_the_sample_corpus_is_sound(allennlp):
    report = allennlp("check-data", *(f"fixtures/sample#{part}" for part in ("train", "dev", "test"))).stdout
    assert report.endswith("No errors.\n") and "flatters" not in report


def test_arguments_call_for_the_extractor_and_those_in_another_sentence_are_counted(check):
    event = {"type": "Arrest", "trigger": "被捕", "status": "actual", "arguments": {"Person": "他", "Place": "机场"}}
    records = [{"text": "甲到了机场。他随即被捕。", "events": [event]}]
    records.append({"text": "他在机场被捕。", "events": [{**event, "status": "negatd"}]})
    status, report = check(train=map(json.dumps, records))
    assert status == 0
    for finding in [
        "Use training_config/extractor.jsonnet",
        "(extractor) 75.0",
        "no model can find 1 argument outside the trigger's sentence. train, line 1: Place '机场'",
        "Events that are actual 1",
        '1 value of "status" is not one of actual',
    ]:
        assert finding in report


@pytest.mark.parametrize(
    "text, start, verdict",
    [
        ("😀甲公司收购了它。", 4, "seem shifted. Use --from doccano-code-points"),
        ("😀甲公司收购了它。", 5, "read as doccano, which fits best"),
        ("快讯\r\n消息\r\n公司收购了它。", 8, "seem shifted. Use --from doccano-graphemes"),
        ("甲公司收购了它😀", 3, None),
    ],
)
def test_doccanos_offsets_are_counted_in_each_way(check, text, start, verdict):
    records = [{"text": "他收购了它。", "label": [[1, 3, "Buy"]]}, {"text": text, "label": [[start, start + 2, "Buy"]]}]
    report = check(train=map(json.dumps, records))[1]
    assert verdict in report if verdict else "counted in several ways" not in report


def test_skip_bad_lists_the_faults_and_succeeds(check):
    status, report = check("--skip-bad", train=[record("He quit.", ("Resign", "quit")), "{"])
    assert status == 0 and "train, line 2" in report and "Left out 1 bad" in report
