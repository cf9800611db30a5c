"""The `allennlp` script. A command's module is imported only when it runs, so those that need no model start fast."""

import io
import os
import sys
from argparse import ArgumentParser
from importlib import import_module

from event_toolkit.commands.signals import Terminated, ending_on_sigterm
from event_toolkit.commands.stock import run_stock_command
from event_toolkit.cores import share_the_cores
from event_toolkit.errors import InputError
from event_toolkit.registry import import_package
from event_toolkit.tables import TextColumns

OUR_COMMANDS = {
    "init": "Write the training configs and the sample corpus into a new folder.",
    "predict": "Find the events in a file or in standard input.",
    "convert": "Write a corpus in another format.",
    "check-data": "Count a corpus, and list its faults.",
    "score": "Score any system's predictions against the gold.",
    "suggest": "Choose the sentences of a raw text that are most worth labelling.",
    "train-vectors": "Train skip-gram vectors for words or characters.",
    "compare": "Train several configs on the same data, and write their table.",
    "adapt": "Train a model further, on a new corpus with new types.",
    "distill": "Teach a small model from a large one's answers on raw text.",
    "export": "Write a model for ONNX Runtime.",
    "predict-bulk": "Predict on many files, on a Dask cluster.",
    "report": "Write an HTML page of a model's scores and errors.",
    "serve": "Serve a model over HTTP, with a page to try it on.",
}
MAIN_STOCK_COMMANDS = {
    "train": "Train a model from a jsonnet config.",
    "evaluate": "Score a model on a corpus.",
}

EXTRA_OF_MODULE = {
    "pyarrow": "tables",
    "pandas": "tables",
    "transformers": "transformer",
    "tokenizers": "transformer",
    "distributed": "dask",
    "fastapi": "serve",
    "uvicorn": "serve",
}

# Read when those libraries are imported, in child processes too.
_NO_PROGRESS_BARS = ("TQDM_DISABLE", "HF_HUB_DISABLE_PROGRESS_BARS")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not sys.stderr.isatty() and "--file-friendly-logging" not in sys.argv:
        for switch in _NO_PROGRESS_BARS:
            os.environ.setdefault(switch, "1")
    share_the_cores()
    try:
        with ending_on_sigterm():
            _dispatch(sys.argv[1:])
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt as interrupt:
        sys.exit(143 if isinstance(interrupt, Terminated) else 130)
    except ModuleNotFoundError as error:
        extra = EXTRA_OF_MODULE.get(error.name or "")
        sys.exit(f"error: {error}." + (f" Install event_toolkit with its extra `{extra}`." if extra else ""))
    except Exception as error:
        if os.environ.get("ALLENNLP_DEBUG") or not _is_users_mistake(error):
            raise
        sys.exit(f"error: {error}")


def _dispatch(words: list[str]) -> None:
    if not words or words[0] in ("-h", "--help"):
        print(_help())
    elif words[0] in OUR_COMMANDS:
        command = import_module(f"event_toolkit.commands.{words[0].replace('-', '_')}")
        parser = ArgumentParser(f"allennlp {words[0]}", description=OUR_COMMANDS[words[0]])
        command.add_arguments(parser)
        parser.add_argument("--include-package", action="append", default=[], help="a package with parts of your own")
        args = parser.parse_args(words[1:])
        for package in args.include_package:
            import_package(package)
        if getattr(args, "text_column", None):
            args.format = TextColumns(args.text_column, args.format)
        command.run(args)
    elif words[0] == "evaluate":
        import_module("event_toolkit.commands.evaluate").run_evaluate()
    else:
        run_stock_command()


def _help() -> str:
    commands = "".join(f"  {name:<15}{summary}\n" for name, summary in (MAIN_STOCK_COMMANDS | OUR_COMMANDS).items())
    return (
        f"usage: allennlp COMMAND [--help] ...\n\nFind events in Chinese text.\n\n{commands}\n"
        "AllenNLP's other commands, such as find-lr and build-vocab, work too."
    )


def _is_users_mistake(error: Exception) -> bool:
    checks = sys.modules.get("allennlp.common.checks")  # not imported unless it is in play
    return isinstance(error, InputError | OSError) or (
        checks is not None and isinstance(error, checks.ConfigurationError)
    )
