import io
import logging

import pytest
from allennlp.common.logging import ErrorFilter
from allennlp.common.tqdm import Tqdm

import event_toolkit.plugin  # noqa: F401


@pytest.mark.parametrize("setting, shown", [("WARNING", ["WARNING"]), ("", ["INFO", "WARNING"])])
def test_the_screen_has_a_log_level_of_its_own(monkeypatch, setting, shown):
    monkeypatch.setenv("ALLENNLP_CONSOLE_LOG_LEVEL", setting)
    records = {
        name: logging.makeLogRecord({"levelno": getattr(logging, name)}) for name in ("INFO", "WARNING", "ERROR")
    }
    assert [name for name, record in records.items() if ErrorFilter().filter(record)] == shown


def test_a_finished_progress_bar_is_cleared():
    list(Tqdm.tqdm(range(3), file=(screen := io.StringIO()), disable=False))
    assert "0/3" in screen.getvalue() and screen.getvalue().endswith(" \r")
