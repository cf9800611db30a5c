"""allennlp predict-bulk MODEL FILE... --output-dir DIR"""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from event_toolkit.commands.models import add_detector_options
from event_toolkit.commands.options import add_input_options, positive
from event_toolkit.commands.results import add_event_options, print_omissions, results_writer
from event_toolkit.cores import usable_cores
from event_toolkit.errors import InputError
from event_toolkit.formats.files import open_output
from event_toolkit.formats.guard import check_outputs
from event_toolkit.shipped import model_path

if TYPE_CHECKING:
    from distributed import Client


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="a model archive or an export")
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="input", help="files or folders that `predict` can read"
    )
    parser.add_argument("--output-dir", type=Path, required=True, help="gets a JSONL file for each input")
    parser.add_argument("--output-file", help="gets all the results too, in the format of its suffix: .xlsx, .csv")
    cluster = parser.add_mutually_exclusive_group()
    cluster.add_argument("--workers", type=positive, default=usable_cores(), help="local workers (default: one a core)")
    cluster.add_argument("--scheduler", help="the address of a Dask scheduler whose workers see the same paths")
    add_input_options(parser)
    add_detector_options(parser)
    add_event_options(parser)


def run(args: Namespace) -> None:
    from event_toolkit.inference import bulk

    stored = model_path(args.model)
    writer = results_writer(args.output_file) if args.output_file else None
    sources = bulk.sources_by_output(args.inputs, args.output_dir)
    check_outputs([*sources, args.output_file], [*args.inputs, stored])
    name = args.model.resolve() if args.model.exists() else args.model
    model = bulk.Model(name, bulk.model_digest(stored), args.threshold, args.device)
    job = bulk.Job(model, args.include_package, args.format, args.encoding, args.skip_bad, args.merge, args.status)
    tasks, failures = bulk.plan(job, sources, args.output_dir), []
    if tasks:
        try:
            with _client(args.scheduler, min(args.workers, len(tasks))) as client:
                for task, error in tqdm(bulk.run(client, job, tasks), total=len(tasks), unit=" files", disable=None):
                    if error:
                        failures.append(str(error) if isinstance(error, InputError) else f"{task.source}: {error!r}")
        finally:
            bulk.remove_drafts(tasks)
    print(f"{len(tasks) - len(failures)} written, {len(sources) - len(tasks)} finished before, {len(failures)} failed.")
    if failures:
        raise InputError("\n".join(sorted(set(failures))))
    if writer:
        with open_output(args.output_file) as file:
            lost = writer.write(bulk.gathered(sources), file)
        print_omissions(writer, lost)


@contextmanager
def _client(scheduler: str | None, workers: int) -> Iterator["Client"]:
    from distributed import Client, LocalCluster

    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    cluster = LocalCluster(n_workers=workers, threads_per_worker=1, silence_logs=logging.CRITICAL, **local)
    with cluster, Client(cluster) as client:
        yield client
