"""The commands of the guides, at a small size."""

import json
import os
import re
import socket
import subprocess
import sys
from collections import Counter

import openpyxl
import pytest

import event_toolkit
from event_toolkit.formats.chosen_types import with_only_types
from event_toolkit.shipped import GENERAL_TEXT


@pytest.fixture
def follow(allennlp, root, script, tmp_path):
    """Runs a page's shell blocks in a new project, after saving its titled blocks as files."""
    allennlp("init", tmp_path)
    library = tmp_path / "training_config/lib/experiment.libsonnet"
    library.write_text(library.read_text().replace("epochs:: 7", "epochs:: 1").replace("batches:: 200", "batches:: 1"))

    def run(page, replacements=(), **environment):
        text = (root / "docs" / page).read_text(encoding="utf-8")
        for name, content in re.findall(r'```\w+ title="(.*?)"\n(.*?)```', text, re.DOTALL):
            (tmp_path / name).write_text(content, encoding="utf-8")
        commands = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
        for old, new in replacements:
            commands = commands.replace(old, new)
        environment = os.environ | environment | {"PATH": f"{script.parent}:{os.environ['PATH']}"}
        shell = ["bash", "-euc", f"trap 'jobs -p | xargs -r kill' EXIT\n{commands}"]
        result = subprocess.run(shell, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr[-2000:]
        return result.stdout

    return run


def test_an_encoder_of_ones_own_and_the_papers_table(follow, tmp_path):
    assert "same events as the archive" in follow("encoders.md")
    one_of_each = [("--seeds 3", "--seeds 1"), ("baselines/*", "baselines/lexicon")]
    table = follow("guides/paper-table.md", one_of_each, ACE_DIR="fixtures/sample")
    assert re.findall(r"^\| (\w+) +\| +1 ", table, re.MULTILINE) == ["att_bilstm", "lexicon", "mine"]


def test_a_served_model(follow, news, written_dev, tmp_path):
    """The pre-labels stand in for the corrected ones."""
    config = tmp_path / "training_config/fast.jsonnet"
    config.write_text(config.read_text().replace("epochs: 7", "epochs: 1"))
    (tmp_path / "raw.txt").write_text("\n".join(each.text for each in event_toolkit.read(GENERAL_TEXT)))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    answer = json.loads(follow("guides/served-model.md", [("8000", port)]).splitlines()[-1])
    found = [(event["type"], event["trigger"]["text"]) for event in answer["events"]]
    assert found == [("Disaster.Fire", "起火"), ("Raise-Price", "涨价")]
    assert len({each.text for each in event_toolkit.read(tmp_path / "labelled.jsonl")}) == 100
    assert (tmp_path / "report.html").exists()

    adapted = event_toolkit.load(tmp_path / "adapted-onnx")
    old_types = with_only_types(adapted.pipe(written_dev), news.decoder.types, "adapted-onnx")
    before, after = (event_toolkit.score(written_dev, each) for each in (news.pipe(written_dev), old_types))
    for row in ("classification", "argument_classification"):
        assert after.row(row).f1 > before.row(row).f1 - 0.02


def test_a_spreadsheet(follow, tmp_path):
    follow("guides/spreadsheet.md")
    header, *rows = openpyxl.load_workbook(tmp_path / "events.xlsx").active.values
    found = [dict(zip(header, row, strict=True)) for row in rows]
    columns = ("document", "trigger", "event_date", "mentions", "date", "title", "Person")
    assert [tuple(row[column] for column in columns) for row in found] == [
        ("007", "逮捕", "2021-03-09", 2, "2021-03-10", "警方逮捕张三", "张三"),
        ("008", "辞职", "2021-03-05", 1, "2021-03-11", "人事消息", "李四"),
    ]


def test_links_lead_somewhere(root):
    for page in [*root.glob("*.md"), *root.glob("docs/**/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], page


def test_the_pages_can_be_followed_in_one_project(root):
    """`train` and `export` refuse a folder that is in use, and a saved file would replace its namesake."""
    pages = [root / "README.md", *root.glob("docs/**/*.md")]
    made = r'(?:-s |train\(".*", "|allennlp export \S+ |```\w+ title=")([a-z][\w./-]+)'
    names = Counter(name for page in pages for name in set(re.findall(made, page.read_text(encoding="utf-8"))))
    assert {"runs/paper", "runs/python", "adapted-onnx", "mine.jsonnet"} < set(names)
    assert not [name for name, count in names.items() if count > 1]


def test_a_plugin_goes_through_every_command(follow, allennlp, tmp_path):
    library = tmp_path / "training_config/lib/experiment.libsonnet"
    library.write_text(library.read_text().replace("batches:: 1,", "batches:: 100,"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    lines = follow("plugins.md", [("8000", port)]).splitlines()
    predicted, served = (json.loads(line) for line in lines if line.startswith("{"))
    assert [(event["type"], event["trigger"]["text"]) for event in predicted["events"]] == [
        ("Justice.Arrest-Jail", "逮捕")
    ]
    assert served["events"] == predicted["events"]
    assert json.loads((tmp_path / "events/news.numbered.jsonl").read_bytes()) == predicted
    settings = json.loads((tmp_path / "sigmoids-onnx/detector.json").read_bytes())
    assert len(settings["featuriser"]["vocabularies"]["entity_type"]) > 3

    refused = allennlp("predict", "sigmoids-onnx", "-", input="", cwd=tmp_path, check=False)
    assert "--include-package my_text_parts" in refused.stderr
    code = "import sys, my_text_parts, event_toolkit; event_toolkit.load('sigmoids-onnx')('他');"
    code += "assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_the_python_page_and_the_notebook(follow, root, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    library = tmp_path / "training_config/lib/experiment.libsonnet"
    library.write_text(library.read_text().replace("batches:: 1,", "batches:: 250,"))
    exec(re.search(r"```python\n(.*?)```", (root / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)[1], {})
    assert "Justice.Arrest-Jail 逮捕 2 4" in capsys.readouterr().out
    cells, names = json.loads((root / "docs/example.ipynb").read_bytes())["cells"], {}
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), names)
    assert any(document.events for document in names["predicted"])
