"""The real command, on the sample model."""

import json
import os
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from time import monotonic

import httpx
import pytest
from playwright.sync_api import expect

LOAD_SECONDS = float(os.environ.get("SERVE_LOAD_SECONDS", 2))
SENTENCES = ["警方昨晚在机场逮捕了三名嫌疑人。", "两国外长今天上午举行了会谈。", "今天天气很好。"]


@contextmanager
def serving(script, log, *arguments, env=None):
    """Gives a client. What the server writes to standard error ends up in `log`."""
    command = [script, "serve", *arguments, "--port", "0"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", env=os.environ | (env or {}))
    with process, ThreadPoolExecutor(1) as reader:
        try:
            for line in process.stderr:
                log.append(line)
                if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                    break
            assert address, log
            reader.submit(log.extend, process.stderr)
            with httpx.Client(base_url=address[0], trust_env=False, timeout=60) as client:
                yield client
        finally:
            process.terminate()
    assert "Traceback" not in "".join(log), log


@pytest.fixture(scope="module")
def client(script, sample_archive):
    with serving(script, [], sample_archive, "--max-characters", "1000", "--max-texts", "10") as client:
        yield client


def post(client, path, body):
    return client.post(path, content=json.dumps(body), headers={"Content-Type": "application/json"})


def triggers(document):
    return [(event["type"], event["trigger"]) for event in document["events"]]


def test_one_text_or_many(client, detector):
    text = "𠮷田😀\ud800说，" + SENTENCES[0]
    answer = post(client, "/predict", {"id": 7, "text": text, "source": ["微博"]})
    document = answer.json()
    assert triggers(document) == triggers(detector(text).to_dict()) != []
    assert (document["id"], document["text"], document["source"]) == (7, text, ["微博"]) and "微博" in answer.text
    many = post(client, "/predict", [{"text": ""}, {"text": text}]).json()
    assert list(map(triggers, many)) == [[], triggers(document)]
    assert post(client, "/predict", []).json() == []


def test_32_clients_get_their_own_answers_while_attention_is_watched(client, detector):
    expected = [[(event.type, event.trigger.text) for event in detector(text).events] for text in SENTENCES]
    chosen = {"text": SENTENCES[0], "start": 7, "end": 9}
    attention = post(client, "/attention", chosen).json()
    deadline = monotonic() + LOAD_SECONDS

    def ask(own, number):
        for turn in count():
            picks = [(number + turn + place) % len(SENTENCES) for place in range(1 + number % 3)]
            sent = [{"id": f"{number}-{turn}", "text": " " * number + SENTENCES[pick]} for pick in picks]
            answers = post(own, "/predict", sent).raise_for_status().json()
            for document, pick, answer in zip(sent, picks, answers, strict=True):
                found = [(type, document["text"][span["start"] : span["end"]]) for type, span in triggers(answer)]
                assert (answer["id"], answer["text"], found) == (document["id"], document["text"], expected[pick])
            if number % 8 == 0:
                assert post(own, "/attention", chosen).json() == attention
            if monotonic() > deadline:
                return turn + 1

    def connect(number):
        with httpx.Client(base_url=client.base_url, trust_env=False, timeout=60, verify=False) as own:
            return ask(own, number)

    with ThreadPoolExecutor(32) as pool:
        print(sum(pool.map(connect, range(32))), "requests")


def test_attention_is_over_the_triggers_own_sentence(client):
    def weights(text, word):
        start = text.index(word)
        tokens = post(client, "/attention", {"text": text, "start": start, "end": start + len(word)}).json()
        assert "".join(text[token["start"] : token["end"]] for token in tokens) == SENTENCES[0]
        return [token["weight"] for token in tokens]

    alone = weights(SENTENCES[0], "逮捕")
    assert sum(alone) == pytest.approx(1, abs=0.01)
    assert weights(f"𠮷田😀来了。{SENTENCES[0]}他走了。", "逮捕") == pytest.approx(alone)
    assert weights(SENTENCES[0], "机场") != pytest.approx(alone)


@pytest.mark.parametrize(
    "path, body, status, message",
    [
        ("/predict", [{"text": "😀" * 501}] * 2, 413, "1,000 characters"),
        ("/predict", [{"text": ""}] * 11, 413, "10 texts"),
        ("/predict", {"text": "", "note": "x" * 22_000}, 413, "22,000 bytes"),
        ("/attention", {"text": "天" * 1001, "start": 0, "end": 1}, 413, "1,000 characters"),
        ("/attention", {"text": "天", "start": 1, "end": 2}, 422, "1-2 is no span of a text of 1 characters"),
        ("/attention", {"text": "天晴", "start": 0, "end": 9}, 422, "0-9 is no span"),
        ("/attention", {"text": "天气", "start": 1, "end": 1}, 422, "1-1 is no span"),
        ("/attention", {"text": "天 ", "start": 1, "end": 2}, 422, "no token at 1-2"),
        ("/predict", [{"text": ""}, {"text": float("nan")}], 422, "1.text: Input should be a valid string"),
        ("/predict", {"body": "\ud800"}, 422, "text: Field required"),
        ("/predict", {"text": "天", "id": []}, 422, "$.id"),
        ("/predict", {"text": "天", "text_regions": [[0, 9]]}, 422, "outside the text"),
    ],
)
def test_refusals(client, path, body, status, message):
    answer = post(client, path, body)
    assert answer.status_code == status and message in answer.json()["detail"]


def test_the_limits_are_stated_and_can_be_reached(client, page):
    limits = {"characters": 1000, "texts": 10, "bytes": 22_000, "queue": 128, "depth": 100, "pause": 20}
    assert client.get("/health").json()["limits"] == limits
    assert post(client, "/predict", [{"text": "😀" * 100}] * 10).status_code == 200
    assert "Content-Type" in client.post("/predict", content='{"text": ""}').json()["detail"]
    assert set(client.get("/openapi.json").json()["paths"]) == {"/predict", "/table", "/attention", "/health"}
    page.goto(f"{client.base_url}/docs")
    expect(page.locator("header")).to_contain_text("1,000 characters")
    expect(page.locator("section", has_text="POST /predict")).to_contain_text("Text, or array of Text")


def test_the_page_shows_the_attention_of_the_chosen_trigger(client, page):
    second = "𠮷田😀说<u>" + SENTENCES[1]
    page.goto(str(client.base_url))
    page.fill("#text", SENTENCES[0] + second)
    page.click("#find")
    page.locator("#events").get_by_text("逮捕").click()
    expect(page.locator("#tokens")).to_contain_text("机场")
    page.locator("#marked").get_by_text("会谈").click()
    expect(page.locator("#chosen")).to_have_text("会谈")
    expect(page.locator("#tokens")).to_contain_text("会谈")
    assert re.sub(r"\d+%", "", page.text_content("#tokens")) == second
    page.fill("#text", "天" * 1001)
    page.press("#text", "Control+Enter")
    expect(page.locator("#problem")).to_contain_text("1,000 characters")
    expect(page.locator("#earlier")).to_be_visible()


def test_an_export_is_served_without_torch_or_attention(script, sample_export, detector):
    log = []
    with serving(script, log, sample_export, env={"PYTHONPROFILEIMPORTTIME": "1"}) as client:
        answer = post(client, "/predict", {"text": SENTENCES[0]}).json()
        assert triggers(answer) == triggers(detector(SENTENCES[0]).to_dict())
        assert post(client, "/attention", {"text": "天", "start": 0, "end": 1}).status_code == 404
    imported = {line.split()[-1] for line in log if line.startswith("import time")}
    assert "onnxruntime" in imported and "torch" not in imported


def test_a_model_without_self_attention_has_none():
    from torch.nn import LSTM

    from event_toolkit.inference.attention import attention_layer

    assert attention_layer(LSTM(2, 2)) is None


def test_sigterm_ends_the_server_though_a_client_has_stalled(script, root):
    with socket.socket() as stalled:
        with serving(script, [], root / "fixtures/stored/export-1") as client:
            stalled.connect((client.base_url.host, client.base_url.port))
            stalled.sendall(b"POST /predict HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
            client.get("/health")
        answer = stalled.makefile("rb").read()
    assert b" 503 " in answer and b'{"detail": "The server is stopping."}' in answer


def test_a_taken_port_is_one_message(allennlp, sample_archive):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = allennlp("serve", sample_archive, "--port", taken.getsockname()[1], check=False)
    assert result.returncode == 1 and "Name another --host or --port" in result.stderr
