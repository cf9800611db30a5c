import json
import re
import subprocess
import sys

import pytest

import event_toolkit
from event_toolkit import Document
from event_toolkit.formats import read_corpus


@pytest.fixture
def stored_export(root):
    return root / "fixtures/stored/export-1"


def found(detector, text):
    document = detector(text)
    assert document.text == text
    assert not list(document.faults())
    return [(event.trigger.text, event.type) for event in document.events]


@pytest.mark.parametrize(
    ("text", "trigger", "coarse_type"),
    [
        ("Intel在 中國成立了 研究中心。", "成立", "Business"),
        ("毛澤東誕生于1893 年。", "誕生", "Life"),
        ("魯迅出生于 浙江 紹興。", "出生", "Life"),
        ("因為 證據 不足，他 被 無罪釋放。", "釋放", "Justice"),
    ],
)
def test_the_papers_examples(detector, text, trigger, coarse_type):
    assert any(trigger in span and type.startswith(coarse_type) for span, type in found(detector, text))


def test_a_weasel_is_not_released_from_prison(detector):
    assert not [type for _, type in found(detector, "面對 危險，黃鼠狼釋放出 一種 難聞 的 氣體。") if "Justice" in type]


def test_each_event_has_its_own_offsets(detector):
    assert [event.trigger.start for event in detector("甲辞职，乙也辞职。").events] == [1, 6]
    assert found(detector, "𠮷田😀\u200b辞职了") == [("辞职", "Personnel.End-Position")]
    assert found(detector, "警方逮\n捕了他。") == [("逮\n捕", "Justice.Arrest-Jail")]


def test_nothing_of_an_endless_sentence_is_cut_off(detector):
    events = detector("警方逮捕了一名男子" * 2000).events
    assert events[-1].trigger.start > 17_500
    assert len({event.key for event in events}) == len(events)


def test_gold_does_not_reach_a_prediction(detector, small_corpus):
    gold = list(read_corpus(str(small_corpus)))
    assert list(detector.pipe(gold)) == list(detector.pipe(Document(each.text, id=each.id) for each in gold))


def test_threshold(detector, sample_export):
    text = "警方逮捕了他。他去年结婚，今年辞职，随后前往上海。"
    lowest = min(event.score for event in detector(text).events)
    assert len(event_toolkit.load(sample_export, lowest + 0.001)(text).events) == len(detector(text).events) - 1


def test_plain_text_gives_a_document_a_line_in_any_locale(allennlp, sample_archive):
    result = allennlp(
        "predict", sample_archive, "-", input="\ufeff警方逮捕了他。\r\n\r\n  \r\n。。。", env={"LC_ALL": "C"}
    )
    documents = list(map(json.loads, result.stdout.splitlines()))
    assert [document["text"] for document in documents] == ["警方逮捕了他。", "", "  ", "。。。"]
    assert [len(document["events"]) for document in documents] == [1, 0, 0, 0]
    assert '"逮捕"' in result.stdout


def test_order_and_other_keys_are_kept(allennlp, sample_export, tmp_path):
    records = [{"id": n, "text": "他辞职了。" * (n % 7), "source": {"n": n}} for n in range(5000)]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    output = list(map(json.loads, allennlp("predict", sample_export, tmp_path / "in.jsonl").stdout.splitlines()))
    assert [len(each.pop("events")) for each in output] == [n % 7 for n in range(5000)]
    assert output == records


def test_a_line_at_a_time(script, sample_export):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["timeout", "60", script, "predict", sample_export, "-"], **pipes) as process:
        for text in ("警方逮捕了他。", "他辞职了。"):
            print(text, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["text"] == text


@pytest.mark.parametrize(
    ("content", "message"), [(b'{"text": "a"}\n{"text', "line 2"), ("他辞职了".encode("gbk"), "--encoding")]
)
def test_bad_input_leaves_the_output_as_it_was(allennlp, sample_export, tmp_path, content, message):
    (tmp_path / "in.jsonl").write_bytes(content)
    (tmp_path / "out.jsonl").write_text("earlier")
    result = allennlp(
        "predict", sample_export, tmp_path / "in.jsonl", "--output-file", tmp_path / "out.jsonl", check=False
    )
    assert result.returncode == 1
    assert "in.jsonl" in result.stderr
    assert message in result.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "in.jsonl": content,
        "out.jsonl": b"earlier",
    }


def test_a_full_disk_leaves_the_output_as_it_was(script, sample_export, tmp_path):
    (tmp_path / "in.txt").write_text("警方逮捕了他。\n" * 1000, encoding="utf-8")
    (tmp_path / "out.jsonl").write_text("earlier")
    command = [script, "predict", sample_export, "in.txt", "--output-file", "out.jsonl"]
    result = subprocess.run(["sh", "-c", 'ulimit -f 16; exec "$@"', "sh", *command], cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr[:6]) == (1, b"error:")
    assert (tmp_path / "out.jsonl").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_allennlps_own_predict_gives_the_same(allennlp, sample_archive, detector, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": "警方逮捕了他。"}))
    allennlp(
        "predict", sample_archive, tmp_path / "in.jsonl", "--predictor", "events", "--output-file", tmp_path / "out"
    )
    assert json.loads((tmp_path / "out").read_bytes()) == detector("警方逮捕了他。").to_dict()


def test_an_export_runs_without_torch(sample_export):
    code = "import sys, event_toolkit; assert event_toolkit.load(sys.argv[1])('他辞职了').events; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, sample_export], text=True).split()
    assert {"torch", "allennlp", "onnxruntime"} & set(modules) == {"onnxruntime"}


GOOD, BAD = '{"text": "他辞职了。"}\n', '{"text": null}\n'


def test_bad_lines_are_listed_before_the_model_runs_or_left_out(allennlp, stored_export, tmp_path):
    (path := tmp_path / "in.jsonl").write_bytes((GOOD + BAD + GOOD).encode() + GOOD.encode()[:12] + b'"}\n')
    result = allennlp("predict", stored_export, path, check=False)
    assert (result.returncode, result.stdout, re.findall(r"line (\d)", result.stderr)) == (1, "", ["2", "4"])
    result = allennlp("predict", stored_export, path, "--skip-bad", "--output-file", tmp_path / "events.out")
    assert "Left out 2 bad" in result.stderr
    assert len(list(read_corpus(tmp_path / "events.out"))) == 2


def test_a_stream_gives_every_good_line_before_the_error(allennlp, stored_export):
    result = allennlp("predict", stored_export, "-", input=GOOD * 300 + BAD + GOOD, check=False)
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 300)
    assert "line 301" in result.stderr


def test_a_status_that_the_model_lacks_is_no_empty_table(allennlp, stored_export, tmp_path):
    options = ["--status", "actual", "--output-file", tmp_path / "a.csv"]
    result = allennlp("predict", stored_export, "-", *options, input=GOOD * 50, check=False)
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "no status" in result.stderr
