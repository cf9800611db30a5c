import gzip
import json
import zipfile
from datetime import date, datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter

from event_toolkit import InputError
from event_toolkit.formats import check_corpus, read_corpus
from event_toolkit.tables import TextColumns, xlsx_files

HEADER = ["id", "date", "title", "body", "code"]
ROWS = [["007", "2021-03-10", "张三被捕", '警方称,\n他"有罪"。', "010"], ["8", "", "", "天晴。", ""]]
CLEAN = 'id,date,title,body,code\n007,2021-03-10,张三被捕,"警方称,\n他""有罪""。",010\n8,,,天晴。,\n'
EXPECTED = [
    {
        "id": "007",
        "text": '张三被捕\n\n警方称,\n他"有罪"。',
        "events": [],
        "date": "2021-03-10",
        "title": "张三被捕",
        "code": "010",
    },
    {"id": "8", "text": "天晴。", "events": [], "title": "", "code": ""},
]


def read(path, *columns, **options):
    format = TextColumns(columns) if columns else None
    return [document.to_dict() for document in read_corpus(path, format, labelled=False, **options)]


def with_delimiter(delimiter):
    return CLEAN.replace(",", delimiter).replace(f"称{delimiter}", "称,")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("a.csv", with_delimiter(";")),
        ("a.csv", "sep=;\n" + with_delimiter(";")),
        ("a.csv", with_delimiter("\t")),
        ("a.csv", with_delimiter(", ")),
        ("a.tsv", with_delimiter("\t")),
        ("a.csv", "三月新闻,,,,\n\n" + CLEAN.replace("010\n", "010\n,,,,\n\n") + ",,,,\n"),
        ("a.csv", CLEAN.replace("id,date,title,body,code", "ID, Date ,title,Body,code,,").removesuffix(",\n")),
        ("a.csv", CLEAN.replace("2021-03-10", "2021/3/10")),
        ("a.csv", CLEAN.replace("2021-03-10", "2021年3月10日").replace("date", "日期")),
        ("a.csv", "searched,title,body\n" + CLEAN),
        ("a.csv.gz", CLEAN),
        ("a.jsonl", "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS)),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(gzip.compress(content.encode()) if name.endswith(".gz") else content.encode())
    assert read(tmp_path / name, "title", "body") == EXPECTED


def test_a_workbook_gives_cells_as_they_are_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["说明"])
    sheet = book.create_sheet()
    first = [7, datetime(2021, 3, 10), "张三被捕", '警方称,_x000D_\n他"有罪"。', "010"]
    for row in (["三月新闻"], [], HEADER, first, [], [8.0, None, None, "天晴。"]):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    book.copy_worksheet(sheet).sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx", "title", "body") == EXPECTED


def test_formulas_give_their_stored_values(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "甲", "乙", "丙"])
        sheet.write(0, 1, "copy")
        sheet.write_formula("B2", "=A2", value="甲")
        sheet.write_formula("B4", "=LEN(A4)", value=1)
    assert [each["copy"] for each in read(tmp_path / "a.xlsx")] == ["甲", "", "1"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", "text"], [2, "=A1"]], "sheet more, row 2: a formula has no stored value"),
        ([["id", "正文 2"], [2, "乙"]], "sheet more, row 1: this sheet lacks the text columns"),
    ],
)
def test_a_workbook_loses_no_article_silently(tmp_path, rows, message):
    book = openpyxl.Workbook()
    book.active.append(["id", "text"])
    book.active.append([1, "甲"])
    sheet = book.create_sheet("more")
    for row in rows:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.xlsx")


@pytest.mark.parametrize("format_id", [14, 31, 57, 58])
def test_the_date_formats_of_chinese_excel(tmp_path, format_id):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["text", "date", "发布时间"])
        sheet.write_row(1, 0, ["甲", 44265, 44265.5], book.add_format({"num_format": format_id}))
    (article,) = read(tmp_path / "a.xlsx")
    assert (article["date"], article["发布时间"]) == ("2021-03-10", "2021-03-10 12:00:00")


def test_a_blank_id_is_numbered_and_a_month_is_kept(tmp_path):
    (tmp_path / "a.csv").write_text("id,date,text\nx,201112,甲\n,March 2021,乙\n", encoding="utf-8")
    assert [(each["id"], each["date"]) for each in read(tmp_path / "a.csv")] == [("x", "201112"), ("2", "March 2021")]


def test_a_stray_file_of_brat_hides_no_text(tmp_path):
    for name in ("a.txt", "b.txt", "b.ann"):
        (tmp_path / name).write_text("x")
    assert [each["id"] for each in read(tmp_path)] == ["a", "b"]


def test_parquet(tmp_path):
    columns = dict(zip(HEADER, zip(*ROWS, strict=True), strict=True)) | {"date": [date(2021, 3, 10), None]}
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", "title", "body") == EXPECTED


def test_a_folder_of_texts(tmp_path):
    (tmp_path / "三月").mkdir()
    for name, text in {"b.1.TXT": "\ufeff标题\r\n正文。\r\n", "三月/a.txt": "", "._b.txt": "\0", "c.png": "\0"}.items():
        (tmp_path / name).write_bytes(text.encode())
    assert [(each["id"], each["text"]) for each in read(tmp_path)] == [("b.1", "标题\n正文。"), ("三月/a", "")]


def test_a_plain_text_column_needs_no_name_and_no_column_is_lost(tmp_path):
    (tmp_path / "a.csv").write_text(",events,正文,x,x\n0,1, 甲,2,3\n", encoding="utf-8")
    others = {"column_1": "0", "source_events": "1", "x": "2", "x_5": "3"}
    assert read(tmp_path / "a.csv") == [{"id": "1", "text": " 甲", "events": [], **others}]


@pytest.mark.parametrize(
    ("name", "content", "columns", "message"),
    [
        ("a.csv", CLEAN, [], "--text-column. The columns are: id, date, title, body, code"),
        ("a.csv", with_delimiter(";"), ["content"], "The columns are: id, date, title, body, code"),
        ("a.csv", "他辞职了。\n她上任了。\n", [], "add a header row"),
        ("a.csv", "type,title,body\nvideo,甲,乙\ntext,丙,丁\nvideo,戊,己\n", [], "columns are: type, title, body"),
        ("a.csv", "", [], "empty"),
        ("a.csv", "text,text\n甲,乙\n", [], "two columns"),
        ("a.csv", "text,date\n甲,3/10/2021\n", [], "line 2: the date '3/10/2021'"),
        ("a.csv", "id,text\n1,甲,乙\n2,丙\n丁\n", [], r"(?s)line 2: this row has 3 cells.*line 4"),
        ("a.csv", 'id,text\n1,"甲\n2,乙\n', [], "line 2: not a whole row"),
        ("a.jsonl", '{"a": "甲"}', ["b"], "The keys are: a"),
        ("a.jsonl", '{"a": [1]}', ["a"], "not text"),
        ("a.txt", "甲", ["a"], "no columns"),
        ("a.xlsx", "text\n甲", [], "not a whole .xlsx"),
        ("a.parquet", "text\n甲", [], "not a whole Parquet"),
    ],
)
def test_a_fault_is_named(tmp_path, name, content, columns, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        check_corpus(tmp_path / name, TextColumns(columns) if columns else None, labelled=False)


def test_a_cut_character_costs_only_its_row(tmp_path):
    (tmp_path / "a.csv").write_bytes(b'text\n"a\xe4\nb"\nc\n')
    assert read(tmp_path / "a.csv", skip_bad=True) == [{"id": "2", "text": "c", "events": []}]


def test_gbk_needs_its_name(tmp_path):
    (tmp_path / "a.csv").write_text("正文\n甲\n", encoding="gbk")
    assert read(tmp_path / "a.csv", encoding="gb18030")[0]["text"] == "甲"
    with pytest.raises(InputError, match="--encoding"):
        read(tmp_path / "a.csv")


def test_a_table_is_no_gold(tmp_path):
    (tmp_path / "a.csv").write_text("text\na\n")
    with pytest.raises(InputError, match="without labels"):
        check_corpus(tmp_path / "a.csv")


def test_a_workbook_past_the_limit_is_not_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_files, "MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", " " * 1001)
    with pytest.raises(InputError, match="unpacks to over 1,000"):
        read(tmp_path / "a.xlsx")
