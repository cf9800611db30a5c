"""Train every run of a comparison, then measure them and write the table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from subprocess import Popen
from time import sleep

from event_toolkit.cores import usable_cores
from event_toolkit.errors import InputError
from event_toolkit.experiments.curves import plot_curves
from event_toolkit.experiments.planning import System, read_as, runs_of, seeded, shared_data, with_vectors
from event_toolkit.experiments.results import Result, result_of
from event_toolkit.experiments.runs import Run
from event_toolkit.experiments.table import as_cells, table_rows, write_tables
from event_toolkit.formats.digests import paths_in
from event_toolkit.formats.guard import check_outputs
from event_toolkit.scoring.tables import print_table

_RESULT_FILES = ("table.md", "table.csv", "table.tex", "curves.png")


def compare(
    systems: Sequence[System],
    named_data: Sequence[str | None],
    raw_text: Sequence[str],
    folder: Path,
    against: str,
    jobs: int = 1,
    packages: Sequence[str] = (),
) -> None:
    """A failed run costs only its own result, and is raised once the table is written."""
    data = shared_data(systems[0].config, named_data)
    systems = [replace(each, config=each.config | data) for each in systems]
    _check_distinct(systems)
    inputs = [*raw_text, *(path for each in systems for path in paths_in(each.config))]
    check_outputs([folder / name for name in _RESULT_FILES], inputs)
    for corpus in data.values():
        sum(1 for _ in read_as(systems[0].config, corpus))  # a fault in the data would fail every run
    systems = [replace(each, config=with_vectors(each.config, raw_text, folder / "vectors")) for each in systems]
    runs = [run for system in systems for run in runs_of(system, folder)]
    failures = _train(runs, jobs, packages)

    results: dict[str, list[Result]] = {}
    for run in runs:  # only now, so that speeds are measured on an idle machine
        if run.folder not in failures:
            results.setdefault(run.system, []).append(result_of(run))
    if results:
        rows = table_rows(results, against)
        write_tables(rows, folder)
        plot_curves(results, folder / "curves.png")
        header, *cells = as_cells(rows)
        print_table(f"Test scores on {data['test_data_path']}; p is against {against}", header, cells)
        print(f"Wrote {', '.join(_RESULT_FILES)} to {folder}.")
    if failures:
        raise InputError("\n".join([f"{len(failures)} of {len(runs)} runs failed.", *failures.values()]))


def _check_distinct(systems: Sequence[System]) -> None:
    """Two variants of one config are equal if the varied setting is one that `compare` or `-o` sets itself."""
    for one, other in combinations(systems, 2):
        same_file = one.name.partition(",")[0] == other.name.partition(",")[0]
        if same_file and seeded(one.config, 1) == seeded(other.config, 1):
            raise InputError(
                f"{one.name} and {other.name} are the same. "
                "The data, the seeds and what -o sets are those of every row, and cannot be varied."
            )


def _train(runs: list[Run], jobs: int, packages: Sequence[str]) -> dict[Path, str]:
    """Train the unfinished runs, `jobs` at a time, and return a message for each that failed."""
    for run in runs:
        run.claim_folder()
    waiting = sorted((run for run in runs if not run.is_finished()), key=lambda run: run.seed)  # first seeds first
    print(f"Training {len(waiting)} of {len(runs)} runs. Each has a log beside its folder.", flush=True)
    running: dict[Popen, Run] = {}
    failures = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                run = waiting.pop(0)
                running[run.start(max(1, usable_cores() // jobs), packages)] = run
            sleep(0.1)
            for process in [process for process in running if process.poll() is not None]:
                run = running.pop(process)
                if process.returncode:
                    failures[run.folder] = run.failure(process.returncode)
                print(f"{run.system}, seed {run.seed}: {'failed' if process.returncode else 'trained'}", flush=True)
    finally:
        for process in running:
            process.terminate()
        for process in running:
            process.wait()
    return failures
