"""Tables for the terminal."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from event_toolkit.scoring.counts import row_order


def print_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]], file: TextIO | None = None
) -> None:
    """Names on the left, figures on the right. No cell is read as markup or cut short."""
    table = Table(title=Text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    for column, name in enumerate(header):
        table.add_column(Text(name), justify="right" if column else "left")
    for row in rows:
        table.add_row(*(Text(_printable(str(cell))) for cell in row))
    Console(file=file or sys.stdout, width=1000).print(table)


def print_metrics(title: str, metrics: dict[str, Any], prefix: str = "") -> None:
    """The span scores among a model's metrics."""
    names = [name.removesuffix("_f1") for name in metrics if name.startswith(prefix) and name.endswith("_f1")]
    rows = [
        [
            row_label(name.removeprefix(prefix)),
            *(percent(metrics[f"{name}_{figure}"]) for figure in ("precision", "recall", "f1")),
            metrics[f"{name}_gold"],
        ]
        for name in sorted(names, key=lambda name: row_order(name.removeprefix(prefix)))
    ]
    print_table(title, ["", "P", "R", "F1", "Gold"], rows)


def row_label(name: str) -> str:
    """A type, a role or a status is indented under its total."""
    _, slash, part = name.partition("/")
    return f"  {part}" if slash else name.replace("_", " ").capitalize()


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def _printable(text: str) -> str:
    return text if text.isprintable() else repr(text)[1:-1]
