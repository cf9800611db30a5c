"""Keeps the screen for the scores. AllenNLP has no settings for this, so importing the plugin adjusts its classes."""

import logging
import os
import sys
from typing import Any

from allennlp.common import logging as allennlp_logging
from allennlp.common.logging import ErrorFilter
from allennlp.common.tqdm import Tqdm

_stock_progress_bar = Tqdm.tqdm


def _is_for_standard_output(self: ErrorFilter, record: logging.LogRecord) -> bool:
    """Apply ALLENNLP_CONSOLE_LOG_LEVEL. Only the handler of standard output has this filter, so out.log stays whole."""
    lowest = logging.getLevelNamesMapping().get(os.environ.get("ALLENNLP_CONSOLE_LOG_LEVEL", ""), logging.NOTSET)
    return lowest <= record.levelno < logging.ERROR  # errors go to standard error


def _is_not_about_patience(record: logging.LogRecord) -> bool:
    """Running every epoch is no cause for a warning."""
    return "patience was set to None" not in str(record.msg)


def _progress_bar(*args: Any, **kwargs: Any) -> Any:
    """Only on a terminal, where it leaves no trace, or with --file-friendly-logging."""
    is_wanted = sys.stderr.isatty() or allennlp_logging.FILE_FRIENDLY_LOGGING
    return _stock_progress_bar(*args, **{"leave": False, "disable": not is_wanted} | kwargs)


ErrorFilter.filter = _is_for_standard_output  # type: ignore[method-assign]
Tqdm.tqdm = staticmethod(_progress_bar)  # type: ignore[method-assign]
logging.getLogger("allennlp.training.gradient_descent_trainer").addFilter(_is_not_about_patience)
