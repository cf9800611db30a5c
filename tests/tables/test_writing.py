import csv
import gzip
import io

import openpyxl
import pytest

from event_toolkit import Argument, Document, Event, Span, to_dataframe
from event_toolkit.formats import writer_for
from event_toolkit.formats.files import open_output
from event_toolkit.tables import xlsx_files
from event_toolkit.tables.event_table import is_event_table

TEXT = "他被捕\n警方昨天逮捕了张三和李四。王五可能辞职。"


def event(type, trigger, event_id, status, score, *arguments):
    def place(text):
        return TEXT.index(text), TEXT.index(text) + len(text), text

    spans = tuple(Argument(*place(text), role, value=value) for role, text, value in arguments)
    return Event(type, Span(*place(trigger)), spans, score, status=status, event_id=event_id)


PEOPLE = [("Person", "张三", None), ("Person", "李四", None)]
EVENTS = [
    event("Arrest", "被捕", 1, "actual", 0.9, ("Person", "他", None)),
    event("Arrest", "逮捕", 1, "actual", 0.8, ("Time", "昨天", "2021-03-09"), *PEOPLE),
    event("Resign", "辞职", 2, "possible", 0.7, ("type", "王五", None)),
]
DOCUMENT = Document(TEXT, EVENTS, "007", extra={"type": "=1+1", "tags": ["甲"]}, date="2021-03-10")
FIRST_ROW = {
    "document": "007",
    "type": "Arrest",
    "trigger": "逮捕",
    "start": 8,
    "end": 10,
    "score": 0.9,
    "arguments": "Time: 昨天 | Person: 张三 | Person: 李四",
    "context": "他被捕 警方昨天【逮捕】了张三和李四。王五可能辞职。",
    "status": "actual",
    "event_date": "2021-03-09",
    "mentions": 2,
    "sentence": "警方昨天逮捕了张三和李四。",
    "date": "2021-03-10",
    "source_type": "=1+1",
    "tags": '["甲"]',
    "Person": "张三 | 李四",
    "Time": "昨天",
    "role_type": None,
}


def write(path, *documents):
    with open_output(path) as file:
        return writer_for(path).write(documents, file)


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.tsv", "\t")])
def test_csv(tmp_path, name, delimiter):
    write(tmp_path / name, DOCUMENT)
    first, second = csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines(), delimiter=delimiter)
    quoted = {"document": "'007", "source_type": "'=1+1", "role_type": ""}
    assert first == {column: str(cell) for column, cell in FIRST_ROW.items()} | quoted
    assert (second["role_type"], second["sentence"]) == ("王五", "王五可能辞职。")
    assert is_event_table(tmp_path / name)


def test_xlsx(tmp_path):
    write(tmp_path / "a.xlsx", DOCUMENT)
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    header, first, _ = sheet.values
    assert list(zip(header, first, strict=True)) == list(FIRST_ROW.items())
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet["N2"].data_type) == ("A2", "A1:R3", "s")
    assert is_event_table(tmp_path / "a.xlsx")


def test_any_text_stays_text_in_a_workbook(tmp_path):
    texts = ["{=1+1}", "https://example.org", "<r><t>&</r>", "1e5", " a\nb "]
    lost = write(
        tmp_path / "a.xlsx", Document(TEXT, EVENTS[:1], extra=dict(zip("abcdef", [*texts, "𠮷" * 20_000], strict=True)))
    )
    _, row = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert list(row[13:19]) == [*texts, "𠮷" * 16_383]
    assert lost["ends of cells over Excel's 32,767 characters"] == 1


def test_rows_past_a_sheets_last_go_on_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_files, "EXCEL_ROWS", 4)
    write(tmp_path / "a.xlsx", DOCUMENT, DOCUMENT)
    assert [sheet.max_row for sheet in openpyxl.load_workbook(tmp_path / "a.xlsx")] == [4, 2]


def test_a_dataframe_is_the_same_table():
    frame = to_dataframe([DOCUMENT], statuses=["actual"])
    assert frame.to_dict("records") == [{name: cell for name, cell in FIRST_ROW.items() if cell is not None}]
    assert list(to_dataframe([]).columns) == list(FIRST_ROW)[:13]


def test_an_endless_sentence_gives_short_cells():
    events = [Event("Resign", Span(start, start + 2, "辞职")) for start in (1, 3001)]
    assert list(to_dataframe([Document("他辞职" * 2000, events)]).sentence.str.len()) == [253, 502]


def test_a_gzipped_workbook_is_whole_and_a_cut_file_is_no_table(tmp_path):
    write(path := tmp_path / "events.xlsx.gz", Document("他辞职了。", [Event("Quit", Span(1, 3, "辞职"))]))
    assert openpyxl.load_workbook(io.BytesIO(gzip.decompress(path.read_bytes()))).active["C2"].value == "辞职"
    path.write_bytes(path.read_bytes()[:12])
    assert not is_event_table(str(path))
