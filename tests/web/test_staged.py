"""What the sample model cannot be made to do: stall, fail, or find spans that overlap."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from time import monotonic

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect

from event_toolkit import Argument, Document, Event, InputError, Span
from event_toolkit.web.schemas import Limits
from event_toolkit.web.server import create_app

ODD = '<img src=x onerror="throw 1">'
TEXT = "𠮷田😀</div><u>$1 &amp; $2\n被烧伤了。"
MARKS = {
    ("Attack", "烧"),
    (ODD, "烧伤"),
    ("Injure", "烧伤"),
    ("Victim", "𠮷田😀"),
    ("<u>", "𠮷田😀"),
    ("Place", "😀</div>"),
}


def at(word):
    return TEXT.index(word), TEXT.index(word) + len(word), word


EVENTS = [
    Event("Attack", Span(*at("烧")), (Argument(*at("😀</div>"), "Place"),), 0.9),
    Event(ODD, Span(*at("烧伤")), (Argument(*at("𠮷田😀"), "Victim"), Argument(*at("𠮷田😀"), "<u>")), 0.8),
    Event("Injure", Span(*at("烧伤")), (), 0.7),
]


class StagedDetector:
    def __init__(self):
        self.batches, self.stalled, self.released = [], threading.Event(), threading.Event()

    def pipe(self, documents):
        self.batches.append(texts := sorted(document.text for document in documents))
        if "stall" in texts:
            self.stalled.set()
            self.released.wait()
        if "fail" in texts:
            raise InputError("It failed.")
        if "crash" in texts:
            raise RuntimeError("A bug.")
        return [replace(document, events=EVENTS if document.text == TEXT else []) for document in documents]


@pytest.fixture
def staged():
    return StagedDetector()


@pytest.fixture
def client(staged):
    app = create_app(staged, None, Limits(characters=100, texts=10, bytes=50_000, queue=3, pause=1))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        pool.submit(server.run, [listener])
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
            yield client
        staged.released.set()
        server.should_exit = True


def ask(client, text):
    return client.post("/predict", json={"text": text})


def test_waiting_requests_share_a_batch_and_one_more_is_refused_at_once(client, staged):
    with ThreadPoolExecutor(5) as pool:
        pool.submit(ask, client, "stall")
        assert staged.stalled.wait(60)
        asked = {pool.submit(ask, client, text): text for text in "甲乙丙丁"}
        refused = next(as_completed(asked))  # while the model still stands still
        waiting = client.get("/health").json()["waiting"]
        staged.released.set()
    assert (refused.result().status_code, refused.result().headers["Retry-After"], waiting) == (503, "1", 3)
    del asked[refused]
    assert [answer.result().json()["text"] for answer in asked] == list(asked.values())
    assert staged.batches == [["stall"], sorted(asked.values())]


def test_a_failing_request_spares_the_rest_of_its_batch(client, staged):
    with ThreadPoolExecutor(4) as pool:
        pool.submit(ask, client, "stall")
        assert staged.stalled.wait(60)
        answers = [pool.submit(ask, client, text) for text in ("甲", "fail", "乙")]
        while client.get("/health").json()["waiting"] < 3:
            assert not any(answer.done() for answer in answers)
        staged.released.set()
    assert [answer.result().status_code for answer in answers] == [200, 422, 200]


def sent(client, body, length=None):
    """An open connection on which a request was sent, or only its start."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=60)
    head = (
        f"POST /predict HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: {length or len(body)}"
    )
    connection.sendall(f"{head}\r\n\r\n{body}".encode())
    return connection


def wait_for_queue(client, length):
    deadline = monotonic() + 60
    while client.get("/health").json()["waiting"] != length:
        assert monotonic() < deadline


def test_the_work_of_clients_that_have_left_is_dropped(client, staged):
    with sent(client, '{"text": "stall"}'):
        assert staged.stalled.wait(60)
        with sent(client, '{"text": "a"}'), sent(client, '{"text": "b"}'):
            wait_for_queue(client, 2)
    wait_for_queue(client, 0)
    staged.released.set()
    assert ask(client, "甲").status_code == 200
    assert staged.batches == [["stall"], ["甲"]]


def test_a_batch_is_bounded_so_that_later_requests_can_still_be_dropped(client, staged, monkeypatch):
    monkeypatch.setattr("event_toolkit.web.batcher.BATCH_CHARACTERS", 2)
    with ThreadPoolExecutor(4) as pool:
        pool.submit(ask, client, "stall")
        assert staged.stalled.wait(60)
        for waiting, text in enumerate("甲乙丙", start=1):
            pool.submit(ask, client, text)
            wait_for_queue(client, waiting)
        staged.released.set()
    assert staged.batches == [["stall"], sorted("甲乙"), ["丙"]]


def test_a_body_that_stalls_is_refused_and_its_connection_closed(client):
    with sent(client, '{"text"', length=99) as connection:
        assert b" 408 " in connection.makefile("rb").read()


def nested(depth):
    return b'{"text": "", "x": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


@pytest.mark.parametrize(
    "body, status, message",
    [
        (nested(100), 200, "[[]]"),
        (nested(101), 422, "100 levels"),
        (nested(960), 422, "100 levels"),
        (nested(20_000), 422, "100 levels"),
        ('{"text": "天晴"}'.encode("gbk"), 422, "UTF-8"),
        (b'{"text": "", "x": ' + b"9" * 5000 + b"}", 422, "digits"),
        (b'{"text": "crash"}', 500, "log"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_every_answer_is_json(client, body, status, message):
    answer = client.post("/predict", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == status and message in answer.text
    assert json.loads(answer.text, parse_constant=pytest.fail)


def test_a_body_of_unstated_length_is_limited_too(client):
    answer = client.post("/predict", content=iter([b" " * 30_000] * 2), headers={"Content-Type": "application/json"})
    assert answer.status_code == 413


def test_the_page_marks_overlapping_triggers_and_arguments(client, page, read_marks):
    page.goto(str(client.base_url))
    page.fill("#text", TEXT)
    page.click("#find")
    assert read_marks(page) == (TEXT, MARKS)
    page.locator("#marked").get_by_text(ODD).click()
    expect(page.locator("#events [aria-current] td")).to_have_text(
        ["烧伤", ODD, "0.80", "25–27", "Victim: 𠮷田😀; <u>: 𠮷田😀"]
    )
    assert "".join(page.locator("#marked .argument:not(.dimmed)").all_text_contents()) == "Victim<u>"
    page.fill("#text", "")
    page.click("#find")
    expect(page.locator("#count")).to_have_text("No events")


@pytest.mark.parametrize("width", [390, 1000])
@pytest.mark.parametrize(
    "suspects", ["三名嫌\n疑人", "三名嫌\r\n\n疑人", "三名嫌疑人" * 9, "three of the suspects " * 4 + "too"]
)
def test_a_span_over_several_lines_is_drawn_in_reading_order(page, read_marks, suspects, width):
    text = f"警方昨晚在机场逮捕了{suspects}。其后"
    event = Event("Arrest", Span(7, 9, "逮捕"), (Argument(10, 10 + len(suspects), suspects, "Person"),))
    page.set_viewport_size({"width": width, "height": 700})
    page.set_content(Document(text, [event])._repr_html_())
    assert read_marks(page) == (
        text.replace("\r", ""),
        {("Arrest", "逮捕"), ("Person", "".join(suspects.splitlines()))},
    )


def test_a_document_shows_itself_in_a_notebook(page, read_marks):
    page.set_content(Document(TEXT, EVENTS)._repr_html_())
    assert read_marks(page) == (TEXT, MARKS)
