"""Keeps the screen for the scores. AllenNLP has no settings for this, so importing the plugin adjusts its classes."""

import logging
import os
from functools import partial

from allennlp.common.logging import ErrorFilter
from allennlp.common.tqdm import Tqdm


def _is_for_standard_output(self: ErrorFilter, record: logging.LogRecord) -> bool:
    """Apply ALLENNLP_CONSOLE_LOG_LEVEL. Only the handler of standard output has this filter, so out.log stays whole."""
    lowest = logging.getLevelNamesMapping().get(os.environ.get("ALLENNLP_CONSOLE_LOG_LEVEL", ""), logging.NOTSET)
    return lowest <= record.levelno < logging.ERROR  # errors go to standard error


def _is_not_about_patience(record: logging.LogRecord) -> bool:
    """Running every epoch is no cause for a warning."""
    return "patience was set to None" not in str(record.msg)


ErrorFilter.filter = _is_for_standard_output  # type: ignore[method-assign]
Tqdm.tqdm = staticmethod(partial(Tqdm.tqdm, leave=False))  # type: ignore[method-assign]
logging.getLogger("allennlp.training.gradient_descent_trainer").addFilter(_is_not_about_patience)
