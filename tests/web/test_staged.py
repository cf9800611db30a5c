"""What the sample model cannot be made to do: stall, fail, or find spans that overlap."""

import csv
import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from time import monotonic

import httpx
import openpyxl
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


NEWS = "张三昨天被逮捕。张三昨天被逮捕时在家。李四今天没有被逮捕。"
ARREST = "Justice.Arrest-Jail"


def arrests(text):
    events = []
    for match in re.finditer("(..)(.天)(没有)?被(逮捕)", text):
        roles = tuple(Argument(*match.span(n), match[n], role, 0.5) for n, role in ((1, "Person"), (2, "Time")))
        events.append(
            Event(ARREST, Span(*match.span(4), "逮捕"), roles, 0.9, status="negated" if match[3] else "actual")
        )
    return events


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
        return [
            replace(document, events=EVENTS if document.text == TEXT else arrests(document.text))
            for document in documents
        ]


@pytest.fixture
def staged():
    return StagedDetector()


@pytest.fixture
def client(staged):
    app = create_app(staged, None, Limits(characters=3000, texts=10, bytes=50_000, queue=3, pause=1))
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
        (b'{"text": "", "x": [NaN, 1e999]}', 200, "[null, null]"),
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


def test_the_api_gives_statuses_merged_events_and_the_values_of_times(client):
    def events(query):
        answer = client.post(f"/predict{query}", json={"text": NEWS, "date": "2021-03-10"})
        return answer.json()["events"]

    first, second, third = events("?merge=true")
    assert first["event_id"] == second["event_id"] != third["event_id"]
    time = {"role": "Time", "start": 2, "end": 4, "text": "昨天", "score": 0.5, "value": "2021-03-09"}
    assert first["arguments"][1] == time and "event_id" not in events("")[0]
    assert [event["status"] for event in events("?status=negated&status=possible")] == ["negated"]
    assert client.post("/predict?status=done", json={"text": NEWS}).status_code == 422


def test_the_api_page_has_requests_that_can_be_pasted(client, page):
    api = client.get("/openapi.json")
    schemas = api.json()["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/(\w+)", api.text)) <= set(schemas)
    assert {"status", "event_id"} < set(schemas["Event"]["properties"]) and "value" in schemas["Argument"]["properties"]
    page.goto(f"{client.base_url}/docs")
    expect(page.get_by_text("Send JSON in UTF-8")).to_be_visible()
    commands = [[sys.executable, "-c", page.inner_text("#python")]]
    if shutil.which("curl"):
        commands.append(["sh", "-c", page.inner_text("#curl")])
    for command in commands:
        result = subprocess.run(command, capture_output=True, env=os.environ | {"no_proxy": "*"}, check=True)
        assert b"events" in result.stdout


def submit(page, client, text):
    page.goto(str(client.base_url))
    page.keyboard.insert_text(text)  # as a paste, before any click
    page.click("#find")


def test_the_page_marks_overlapping_triggers_and_arguments(client, page, read_marks):
    submit(page, client, TEXT)
    assert read_marks(page) == (TEXT, MARKS)
    page.locator("#marked").get_by_text(ODD).click()
    cells = ["烧伤", ODD, "", "0.80", "", "Victim: 𠮷田😀 <u>: 𠮷田😀"]
    expect(page.locator("#events [aria-current] td")).to_have_text(cells)
    assert "".join(page.locator("#marked .argument:not(.unpicked)").all_text_contents()) == "Victim<u>"
    page.fill("#text", "")
    page.click("#find")
    expect(page.locator("#count")).to_have_text("No events")


def test_the_page_shows_merged_events_and_gives_them_away(client, page):
    page.context.grant_permissions(["clipboard-read"])
    submit(page, client, NEWS)
    page.fill("#date", "2021-03-10")
    page.click("#find")
    expect(page.locator("#events tr").first.locator("td")).to_have_text(
        ["逮捕", ARREST, "actual", "0.90", "2 mentions", "Person: 张三 Time: 昨天 (2021-03-09)"]
    )
    expect(page.locator("#count")).to_have_text("2 events, from 3 mentions")
    expect(page.locator("#marked [data-status=negated]")).to_have_text(ARREST)

    def downloaded(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        return download.value.path().read_bytes()

    assert [event["status"] for event in json.loads(downloaded("JSON"))["events"]] == ["actual", "actual", "negated"]
    page.click("#copy")
    for table in (
        csv.reader(page.evaluate("navigator.clipboard.readText()").splitlines(), delimiter="\t"),
        csv.reader(downloaded("CSV").decode("utf-8-sig").splitlines()),
        openpyxl.load_workbook(io.BytesIO(downloaded("Excel"))).active.values,
    ):
        header, *rows = table
        cells = [[str(row[header.index(name)]) for name in ("type", "status", "mentions", "Person")] for row in rows]
        assert cells == [[ARREST, "actual", "2", "张三"], [ARREST, "negated", "1", "李四"]]
    page.uncheck("#merge")
    expect(page.locator("#count")).to_have_text("3 events")


def test_neither_a_reload_nor_a_lost_server_takes_the_text_or_the_results(client, page):
    submit(page, client, NEWS)
    expect(page.locator("#events tr")).to_have_count(2)
    page.reload()
    expect(page.locator("#events tr")).to_have_count(2)
    page.context.set_offline(True)
    page.fill("#text", "新的")
    page.click("#find")
    expect(page.locator("#problem")).to_contain_text("no answer")
    expect(page.locator("#events tr").last).to_be_visible()
    expect(page.locator("#earlier")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("#text")).to_have_value("新的")


def test_the_page_shows_that_it_is_working(client, page, staged):
    submit(page, client, "stall")
    expect(page.locator("#busy")).to_be_visible()
    staged.released.set()
    expect(page.locator("#busy")).to_be_hidden()


@pytest.mark.parametrize("width", [390, 1200])
def test_in_a_long_result_a_pick_is_seen_and_escape_clears_it(client, page, width):
    page.set_viewport_size({"width": width, "height": 750})
    page.goto(str(client.base_url))
    page.uncheck("#merge")
    page.fill("#text", NEWS * 100)
    page.click("#find")
    expect(page.locator("#count")).to_have_text("300 events")
    assert page.locator(".unpicked").count() == 0
    assert page.evaluate("[document.documentElement.scrollWidth, document.body.scrollHeight < 1500]") == [width, True]
    lines_of = (
        "cell => { const range = new Range(); range.selectNodeContents(cell); return range.getClientRects().length }"
    )
    assert page.locator("#events td").nth(1).evaluate(lines_of) == 1
    page.locator("#events tr").nth(99).click()
    for seen in ("#marked .trigger.picked", "#events [aria-current]", "#roles"):
        expect(page.locator(seen)).to_be_in_viewport()
    expect(page.locator("#roles")).to_have_text("Person: 张三 (0.50) Time: 昨天 (0.50)")
    page.keyboard.press("Escape")
    assert page.locator(".unpicked, .picked, [aria-current]").count() == 0 and page.locator("#picked").is_hidden()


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
