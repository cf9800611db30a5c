import json

import pytest
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="throw 1">'
ODD = "</script><u>=1+1"  # a type's name
ASTRAL = f"𠮷田😀{MARKUP}被烧伤了。"

# Each text with its gold and predicted triggers.
CASES = [
    (
        f"今天天晴。{ASTRAL}他辞职了。",
        [("烧", "Attack"), ("烧伤", ODD), ("辞职", "Quit")],
        [("伤了", ODD), ("辞职", "Quit")],
    ),
    ("警方逮捕了他。", [("逮捕", "Arrest")], [("逮捕", "Attack")]),
    ("他辭職後去了北京。", [("辭職", "Quit")], [("辭職", "Quit"), ("去", "Move")]),
    ("无事。", [], []),
]


def record(id, text, triggers):
    spans = [({"start": text.index(word), "end": text.index(word) + len(word)}, type) for word, type in triggers]
    return {"id": id, "text": text, "events": [{"type": type, "trigger": span, "score": 0.5} for span, type in spans]}


def write(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def make_report(allennlp, folder, cases, *options):
    gold, predicted = (
        write(folder / f"{side}.jsonl", [record(f"<u>{id}", case[0], case[side]) for id, case in enumerate(cases)])
        for side in (1, 2)
    )
    output = folder / "report.html"
    allennlp("report", gold, "--predicted", predicted, "--output-file", output, *options, env={"LC_ALL": "C"})
    return output.as_uri()


def rows(page, table):
    return page.locator(f"{table} tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    )


def badges(page):
    return page.locator(".badge").all_text_contents()


@pytest.fixture(scope="module")
def report(allennlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    training = write(folder / "train.jsonl", [record(0, "逮捕后辞职", [("逮捕", "Arrest"), ("辞职", "Quit")])])
    return make_report(allennlp, folder, CASES, "--train", training)


def test_the_tables(page, report):
    page.goto(report)
    assert page.locator("#triggers .tiles span").all_text_contents() == [
        *("Correct 2", "Missed 1", "Spurious 1", "Wrong boundary 1", "Wrong type 1")
    ]
    assert [row[:4] for row in rows(page, "#totals")] == [
        ["Identification", "60.0", "60.0", "60.0"],
        ["Classification", "40.0", "40.0", "40.0"],
    ]
    assert rows(page, "#triggers [data-sort]")[:2] == [
        ["Quit", "100.0", "100.0", "100.0", "2", "2", "2"],
        [ODD, "0.0", "0.0", "0.0", "0", "1", "1"],
    ]
    assert [row[-3:] for row in rows(page, "#novelty")] == [["2", "3", "3"], ["0", "2", "2"]]  # 辭職 is 辞职
    columns = page.locator(".confusions thead th").all_text_contents()[1:]
    cells = {(name, *cell) for name, *row in rows(page, ".confusions") for cell in zip(columns, row, strict=False)}
    assert {cell for cell in cells if cell[2]} == {
        *[("Quit", "Quit", "2"), ("Arrest", "Attack", "1"), ("Spurious", "Move", "1")],
        *[(ODD, "Wrong boundary", "1"), ("Attack", "Missed", "1")],
    }


def test_overlapping_spans_after_astral_characters_and_markup(page, report, read_marks):
    page.goto(report)
    marks = {("gold: Attack", "烧"), (f"gold: {ODD}", "烧伤"), (f"predicted: {ODD}", "伤了")}
    assert read_marks(page.locator("article").first) == (ASTRAL, marks)
    assert read_marks(page.locator("article").nth(1)) == ("他辞职了。", {("Quit", "辞职")})


def test_filters(page, report):
    page.goto(report)
    page.select_option("[name=type]", "Attack")
    assert badges(page) == ["Missed: 烧 (unseen)", "Wrong type: 逮捕"]
    page.select_option("[name=kind]", label="Wrong type")
    assert badges(page) == ["Wrong type: 逮捕"]
    page.locator("#triggers [data-sort]").get_by_text(ODD).click()
    assert badges(page) == ["Wrong boundary: 烧伤 (unseen) → 伤了 (unseen)"]
    page.get_by_title("Wrong type: Arrest → Attack").click()
    assert badges(page) == ["Wrong type: 逮捕"]
    page.get_by_role("button", name="Seen", exact=True).click()
    assert badges(page) == ["Correct: 辞职", "Wrong type: 逮捕", "Correct: 辭職"]
    page.fill("[name=search]", "北京")
    assert badges(page) == ["Correct: 辭職"]
    page.select_option("[name=kind]", label="Any error")
    expect(page.locator("#count")).to_have_text("No sentence fits these filters.")


def test_the_view_is_in_the_address_and_one_control_clears_it(page, report):
    page.goto(report)
    everything = badges(page)
    page.select_option("[name=type]", ODD)
    page.locator("[name=search]").press_sequentially("img")
    link = page.url
    page.go_back()
    expect(page.locator("[name=search]")).to_have_value("")
    expect(page.locator("[name=type]")).to_have_value(ODD)
    page.go_back()
    expect(page.locator(".badge")).to_have_text(everything)
    page.goto("about:blank")
    page.goto(link)
    assert (page.input_value("[name=type]"), page.input_value("[name=search]"), len(badges(page))) == (ODD, "img", 1)
    page.click("#clear")
    page.reload()
    assert badges(page) == everything
    page.goto(f"{report}#type=Gone&kind=x&subject=status&page=9&sort-type=y")
    expect(page.locator(".badge")).to_have_text(everything)


@pytest.fixture(scope="module")
def rich_report(allennlp, tmp_path_factory):
    """With arguments, statuses, a span of two types, and 33 more types."""
    text = "*ＳＴ康美,昨天收购了甲公司。乙方没有起诉。"

    def span(word, **more):
        return {"start": text.index(word), "end": text.index(word) + len(word), **more}

    def event(type, word, status=None, **roles):
        arguments = [span(word, role=role) for role, word in roles.items()]
        return {"type": type, "trigger": span(word), "status": status, "arguments": arguments}

    sides = {
        "gold": [
            event("Buy", "收购", "actual", buyer="康美", date="昨天", target="甲公司"),
            event("Sue", "起诉", "negated"),
        ],
        "predicted": [event("Buy", "收购", "actual", buyer="康美", buyer2="甲公司"), event("Sue", "起诉", "actual")],
    }
    many = [record(n, "开会", [("开会", f"Justice.Type-{n:02}")]) for n in range(33)]
    others = {
        "gold": [record("x", "入股", [("入股", "A"), ("入股", "B")]), record("y", "不幸遇难", [("遇难", "Die")])],
        "predicted": [
            record("x", "入股", [("入股", "C")]),
            record("y", "不幸遇难", [("不幸遇难", "Die"), ("不", "Other")]),
        ],
    }
    others["gold"][1]["labelled_types"] = ["Die"]
    folder = tmp_path_factory.mktemp("rich")
    for side, events in sides.items():
        write(folder / side, [{"id": "z", "text": text, "events": events}, *others[side], *many])
    write(folder / "train", [record(0, "遇难", [("遇难", "Die")])])
    allennlp("report", "gold", "--predicted", "predicted", "--train", "train", cwd=folder)
    return (folder / "report.html").as_uri()


def test_roles_whole_events_and_statuses_are_scored_and_shown(page, rich_report, read_marks):
    page.goto(rich_report)
    assert rows(page, "#totals")[-2][0] == "Whole event" and rows(page, "#totals")[-1][-3:] == ["1", "2", "2"]
    assert {row[0]: row[-3:] for row in rows(page, "#arguments .figures")} == {
        "buyer": ["1", "1", "1"],
        "buyer2": ["0", "1", "0"],
        "date": ["0", "0", "1"],
        "target": ["0", "0", "1"],
    }
    page.get_by_title("Wrong role: target → buyer2").click()
    assert badges(page) == ["Wrong role: 甲公司"]
    assert read_marks(page.locator("article"))[1] == {
        *[("Buy", "收购"), ("actual", "收购"), ("buyer", "康美"), ("gold: date", "昨天")],
        *[("gold: target", "甲公司"), ("predicted: buyer2", "甲公司")],
    }
    assert page.locator(".bar.unpicked").all_text_contents() == ["buyer", "gold: date"]
    page.get_by_title("Wrong status: negated → actual").click()
    assert badges(page) == ["Wrong status: 起诉"]


def test_a_span_with_two_gold_types_is_an_outcome_of_its_own(page, rich_report):
    page.goto(rich_report)
    assert page.locator("#triggers .confusions [data-kind=wrong-label]").count() == 0
    cells = page.locator(".confusions [data-kind=several-labels]")
    assert cells.evaluate_all("cells => cells.map(cell => cell.dataset.type)") == ["A", "B", "C"]
    page.click(".tiles [data-kind=several-labels]")
    assert badges(page) == ["Several types: 入股 (unseen)"]


def test_each_list_agrees_with_its_row_of_a_table(page, rich_report):
    page.goto(rich_report)
    compared = page.locator(".figures tbody button").evaluate_all(
        """buttons => buttons.map(button => {
          button.click();
          const [correct, predicted, gold] = [...button.closest("tr").cells].slice(-3).map(cell => cell.textContent);
          return [`${correct} correct, ${predicted} predicted, ${gold} gold`, sides.textContent];
        })"""
    )
    assert len(compared) == 47 and all(row == listed for row, listed in compared)
    page.get_by_role("button", name="Seen", exact=True).click()
    assert badges(page) == ["Wrong boundary: 遇难"]


@pytest.mark.parametrize(
    "query, found", [("收购 ", "收购"), ("收購", "收购"), ("，", ","), ("st", "ＳＴ"), ("天收", "天收")]
)
def test_a_search_ignores_script_width_case_and_spaces_and_is_highlighted(page, rich_report, query, found):
    page.goto(rich_report)
    page.fill("[name=search]", query)
    assert "".join(page.locator("article mark").all_text_contents()) == found


def test_on_a_phone_the_headers_stay_and_the_types_sort(page, rich_report):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(rich_report)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    matrix = page.locator("#triggers .confusions")
    cell = matrix.get_by_title("Correct: Justice.Type-32")
    cell.scroll_into_view_if_needed()
    matrix.locator("..").evaluate("box => box.scrollIntoView()")
    for header in matrix.locator("th", has_text="Justice.Type-32").all():
        expect(header).to_be_in_viewport()
    page.locator("#triggers").get_by_role("button", name="F1").click()
    page.reload()
    assert [row[0] for row in rows(page, "#triggers [data-sort]")[:5]] == ["A", "B", "C", "Die", "Buy"]
    page.locator("#triggers").get_by_role("button", name="F1").click()
    assert rows(page, "#triggers [data-sort]")[0][0] == "Buy"


def test_a_large_corpus_is_shown_in_pages_and_a_long_text_in_parts(allennlp, page, tmp_path, read_marks):
    endless = ("天" * 5000 + "辞职" + "天" * 5000, [("辞职", "Quit")], [])
    across = ("甲。乙。丙。丁。", [("乙。丙", "Quit")], [])
    page.goto(make_report(allennlp, tmp_path, [CASES[1]] * 120 + [endless, across]))
    page.click("#next")
    expect(page.locator("#position")).to_have_text("Sentences 51–100 of 122")
    assert page.locator(".source").all_text_contents() == [f"<u>{id}" for id in range(50, 100)]
    page.reload()
    expect(page.locator("#position")).to_have_text("Sentences 51–100 of 122")
    page.click(".tiles [data-kind=missed]")
    expect(page.locator("#count")).to_have_text("2 triggers in 2 sentences")
    expect(page.locator("#count")).to_be_in_viewport()
    text, marks = read_marks(page.locator("article").first)
    assert len(text) <= 500 and marks == {("gold: Quit", "辞职")}
    assert read_marks(page.locator("article").last) == ("乙。丙。", {("gold: Quit", "乙。丙")})


@pytest.mark.parametrize(
    "options, kinds",
    [(["--coarse-types"], ["Correct: 逮捕"]), (["--threshold", "0.6"], ["Missed: 逮捕"])],
)
def test_options_change_what_counts(allennlp, page, tmp_path, options, kinds):
    page.goto(make_report(allennlp, tmp_path, [("逮捕", [("逮捕", "Law.Arrest")], [("逮捕", "Law.Sue")])], *options))
    assert badges(page) == kinds


def test_a_model_on_ace_documents_gets_the_scores_of_its_training_run(allennlp, page, sample_archive, tmp_path):
    output = tmp_path / "report.html"
    allennlp("report", "fixtures/sample#test", "--model", sample_archive, "--output-file", output)
    page.goto(output.as_uri())
    metrics = json.loads(sample_archive.with_name("metrics.json").read_text("utf-8"))
    assert rows(page, "#totals")[1][3] == f"{100 * metrics['test_classification_f1']:.1f}"
    sentences = page.locator("article .marked").all_text_contents()
    assert sentences and all(text.count("。") <= 1 and "STORY" not in text for text in sentences)


@pytest.mark.parametrize(
    "gold, predicted, output, message",
    [
        (CASES[1], CASES[2], "report.html", "the text is not that of"),
        (CASES[3], CASES[3], "report.html", "the gold has no events"),
        (CASES[1], CASES[1], "predicted.jsonl", "is an input too"),
    ],
)
def test_bad_input_writes_nothing(allennlp, tmp_path, gold, predicted, output, message):
    write(tmp_path / "gold.jsonl", [record(0, *gold[:2])])
    write(tmp_path / "predicted.jsonl", [record(0, *predicted[:2])])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    arguments = ["gold.jsonl", "--predicted", "predicted.jsonl", "--output-file", output]
    result = allennlp("report", *arguments, check=False, cwd=tmp_path)
    assert result.returncode == 1 and message in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
