"""A damaged file of any packed or linked format is refused with its name, or gives sound documents."""

import gzip
import io
import zipfile

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

import event_toolkit

ROWS = [["id", "date", "text"], ["007", "2021/3/10", "警方逮捕了他。"], ["008", "2021年3月11日", "她辞职了，\n走了。"]]
CSV = "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in ROWS).encode()
BRAT = "T1\tArrest 2 4\t逮捕\nT2\tPerson 5 6\t他\nE1\tArrest:T1 Person:T2\nA1\tNegation E1\n".encode()


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

    return written(write)


@pytest.fixture(scope="module")
def files(root):
    """For each name, the bytes to damage, and what packs them."""
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    with zipfile.ZipFile(io.BytesIO(written(book.save))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps")}
    table = pyarrow.table(list(zip(*ROWS[1:], strict=True)), names=ROWS[0])
    plain = {
        "a.csv": CSV,
        "a.csv.gz": gzip.compress(CSV, mtime=0),
        "a.xlsx": zipped(parts),
        "a.xlsx.gz": gzip.compress(zipped(parts), mtime=0),
        "a.parquet": written(lambda file: pyarrow.parquet.write_table(table, file)),
        "doccano.zip": zipped({"admin.jsonl": (root / "fixtures/formats/uie.jsonl").read_bytes()}),
        "label-studio.json": (root / "fixtures/label_studio/export.json").read_bytes(),
        "label-studio-min.json": (root / "fixtures/label_studio/export-min.json").read_bytes(),
        "brat.ann": BRAT,
    }
    inside = {
        f"{name}.xlsx": (parts[part], lambda content, part=part: zipped(parts | {part: content}))
        for name, part in [("sheet", "xl/worksheets/sheet1.xml"), ("book", "xl/workbook.xml")]
    }
    return {name: (content, bytes) for name, content in plain.items()} | inside


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("damaged")).joinpath("brat.txt").write_text("警方逮捕了他。", "utf-8")
    return folder


NAMES = ["a.csv", "a.csv.gz", "a.xlsx", "a.xlsx.gz", "sheet.xlsx", "book.xlsx", "a.parquet", "doccano.zip", "brat.ann"]
NAMES += ["label-studio.json"]


@pytest.mark.parametrize("name", NAMES)
def test_the_whole_file_is_read(files, folder, name):
    content, pack = files[name]
    (folder / name).write_bytes(pack(content))
    assert list(event_toolkit.read(folder / name))


@pytest.mark.parametrize("name", [*NAMES, "label-studio-min.json"])  # that one has a record that is always refused
@given(dice=st.randoms(use_true_random=True), lost=st.sampled_from([0, 1, 5, 10**6]), new=st.binary(max_size=2))
def test_a_damaged_file(files, folder, name, dice, lost, new):
    content, pack = files[name]
    place = dice.randrange(len(content))
    (folder / name).write_bytes(pack(content[:place] + new + content[place + lost :]))
    try:
        documents = list(event_toolkit.read(folder / name))
    except event_toolkit.InputError as error:
        assert name in str(error)
    else:
        assert not [fault for document in documents for fault in document.faults()]
