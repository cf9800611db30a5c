"""SIGTERM ends a command as Ctrl-C does, so that its drafts are removed and its children end."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Terminated(KeyboardInterrupt):
    """Raised in the main thread on SIGTERM."""


@contextmanager
def ending_on_sigterm() -> Iterator[None]:
    """Raise `Terminated` in the block on SIGTERM, and then pass the signal on to `multiprocessing`'s children."""
    previous = signal.signal(signal.SIGTERM, _raise_terminated)
    if hasattr(os, "register_at_fork"):  # pools and data loaders end their forked workers by SIGTERM
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
    try:
        yield
    except Terminated:
        if multiprocessing := sys.modules.get("multiprocessing"):
            for child in multiprocessing.active_children():
                child.terminate()
        raise
    finally:
        signal.signal(signal.SIGTERM, previous)


def _raise_terminated(number: int, frame: object) -> None:
    raise Terminated
