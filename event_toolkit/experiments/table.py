"""A comparison's table, as Markdown, CSV and LaTeX."""

import csv
import re
from functools import partial
from pathlib import Path
from statistics import mean, stdev

import numpy as np
from tabulate import tabulate

from event_toolkit.experiments.results import TASKS, Result
from event_toolkit.formats.files import BOM, open_output
from event_toolkit.scoring.counts import Counts
from event_toolkit.scoring.significance import paired_bootstrap
from event_toolkit.tables.csv_files import as_text

#: A cell is text, or a mean with its standard deviation over the seeds.
Row = dict[str, str | tuple[str, str]]

_FIGURES = {"P": "precision", "R": "recall", "F1": "f1"}


def table_rows(results: dict[str, list[Result]], against: str) -> list[Row]:
    return [_row(name, own, results.get(against) if name != against else None) for name, own in results.items()]


def as_cells(rows: list[Row]) -> list[list[str]]:
    """The header, then each row."""
    shown = [
        [" ± ".join(filter(None, cell)) if isinstance(cell, tuple) else cell for cell in row.values()] for row in rows
    ]
    return [list(rows[0]), *shown]


def write_tables(rows: list[Row], folder: Path) -> None:
    cells = as_cells(rows)
    alignment = ["left"] + ["right"] * (len(cells[0]) - 1)
    laid_out = partial(tabulate, headers="firstrow", disable_numparse=True, colalign=alignment)
    with open_output(folder / "table.md") as file:
        escaped = [[re.sub(r"[\\`*<|\[]|\b_|_\b", r"\\\g<0>", cell) for cell in row] for row in cells]
        print(laid_out(escaped, tablefmt="pipe"), file=file)
    with open_output(folder / "table.tex") as file:
        print(laid_out(cells, tablefmt="latex_booktabs").replace("±", r"$\pm$"), file=file)
    with open_output(folder / "table.csv") as file:
        flat = [_spreads_apart(row) | {"System": as_text(str(row["System"]))} for row in rows]
        file.write(BOM)
        writer = csv.DictWriter(file, list(flat[0]))
        writer.writeheader()
        writer.writerows(flat)


def _row(name: str, results: list[Result], reference: list[Result] | None) -> Row:
    row: Row = {"System": name, "Seeds": str(len(results))}
    for task in TASKS:
        totals = [Counts(*np.sum(result.counts[task], axis=0).tolist()) for result in results]
        for label, figure in _FIGURES.items():
            values = [100 * getattr(counts, figure) for counts in totals]
            spread = f"{stdev(values):.1f}" if len(values) > 1 else ""
            row[f"{task[:5].capitalize()}. {label}"] = (
                (f"{mean(values):.1f}", spread) if label == "F1" else f"{mean(values):.1f}"
            )
    row["p"] = ""
    if reference:
        own, other = ([result.counts["classification"] for result in each] for each in (results, reference))
        row["p"] = f"{paired_bootstrap(own, other):.4f}"
    row["Parameters"] = str(results[0].parameters)
    row["Training s"] = f"{mean(result.training_seconds for result in results):.0f}"
    row["Sentences/s"] = f"{mean(result.sentences_a_second for result in results):.0f}"
    return row


def _spreads_apart(row: Row) -> dict[str, str]:
    flat: dict[str, str] = {}
    for name, cell in row.items():
        flat |= {name: cell[0], f"{name} SD": cell[1]} if isinstance(cell, tuple) else {name: cell}
    return flat
