"""allennlp distill TEACHER TEXT... -s DIR"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from event_toolkit.commands.init import STARTER
from event_toolkit.commands.models import add_device_option, import_packages
from event_toolkit.commands.options import add_input_options, positive
from event_toolkit.cores import usable_cores
from event_toolkit.errors import InputError
from event_toolkit.formats import check_corpus, read_corpus
from event_toolkit.formats.guard import check_outputs

_MARK = ".distill"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("teacher", help="an archive or an export; to make a base encoder, a Hugging Face encoder")
    parser.add_argument("texts", nargs="+", metavar="text", help="raw text, as `predict` reads it")
    parser.add_argument("-s", "--serialization-dir", type=Path, required=True, help="a new folder, or one to resume")
    student = parser.add_argument_group("the student")
    default = STARTER / "training_config/student.jsonnet"
    student.add_argument("--config", default=default, help="its jsonnet file (default: our student.jsonnet)")
    student.add_argument("--train", help="gold to learn from as well, usually the teacher's training data")
    student.add_argument("--dev", help="gold on which to choose the epoch (default: the last is kept)")
    student.add_argument("--epochs", type=positive, default=3, help="passes over the raw text (default: 3)")
    student.add_argument("-o", "--overrides", default="", help="JSON that overrides the config")
    teacher = parser.add_argument_group("the teacher's pass")
    teacher.add_argument(
        "--answers", type=Path, help="where its answers are kept, to share them (default: DIR/answers)"
    )
    teacher.add_argument("--layers", type=positive, help="for a plain encoder, the layer to learn (default: its last)")
    teacher.add_argument("--scheduler", help="the address of a Dask scheduler whose workers see the same paths")
    add_device_option(teacher)
    add_input_options(parser)


def run(args: Namespace) -> None:
    from allennlp.common import Params
    from allennlp.common.params import parse_overrides, with_overrides

    from event_toolkit.distillation import student
    from event_toolkit.distillation.answers import answer_all
    from event_toolkit.distillation.teachers import EventTeacher, StateTeacher

    folder = args.serialization_dir
    import_packages(args.include_package)
    config = Params.from_file(args.config).as_dict(quiet=True)
    config["trainer"]["num_epochs"] = args.epochs
    config = with_overrides(config, parse_overrides(args.overrides))
    is_base = student.is_base(config)
    _check(args, config, is_base)
    if not is_base:
        student.check_head(config)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()

    model = str(Path(args.teacher).resolve()) if Path(args.teacher).exists() else args.teacher
    teacher = (
        StateTeacher(model, args.layers, args.device)
        if is_base
        else EventTeacher(model, args.device, tuple(args.include_package))
    )
    texts = (
        each for text in args.texts for each in read_corpus(text, args.format, args.encoding, False, args.skip_bad)
    )
    with _pool(args.scheduler) as (pool, jobs):
        answers = answer_all(teacher, texts, args.answers or folder / "answers", pool, jobs)
    if is_base:
        config = student.base_config(config, answers, folder)
    else:
        config = student.detector_config(config, answers, folder, args.train, args.dev)
    print(f"Wrote {student.train_student(config, folder, args.include_package)}.")


def _check(args: Namespace, config: dict, is_base: bool) -> None:
    """Whatever can fail is found before the teacher's long pass."""
    folder, reader = args.serialization_dir, config["dataset_reader"]
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
        raise InputError(f"{folder} is not a folder of `distill`, and is left as it is. Name a new folder.")
    check_outputs(
        [folder / "model.tar.gz", folder / "answers.jsonl"], [args.teacher, *args.texts, args.train, args.dev]
    )
    if (args.train or args.dev) if is_base else args.layers:
        raise InputError("--train and --dev are for a student that finds events, and --layers for a base encoder.")
    for text in args.texts:
        if text == "-":
            raise InputError("distill reads its text again when it resumes, so name a file.")
        if not args.skip_bad:
            check_corpus(text, args.format, args.encoding, labelled=False)
    golds = [{"path": path, "format": reader.get("format")} for path in (args.train, args.dev) if path]
    for source in [] if reader.get("skip_bad") else [*golds, *config["data_loader"].get("sources", ())]:
        encoding = source.get("encoding") or reader.get("encoding", "utf-8")
        check_corpus(source["path"], source.get("format"), encoding, labelled=not source.get("event_free"))


@contextmanager
def _pool(scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """Where shards are answered, and how many at a time."""
    if scheduler:
        from distributed import Client

        with Client(scheduler) as client:
            yield client.get_executor(pure=False), 2 * max(1, sum(client.nthreads().values()))
    else:
        with ThreadPoolExecutor(usable_cores()) as pool:
            yield pool, usable_cores()
