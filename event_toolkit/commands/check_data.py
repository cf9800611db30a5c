"""allennlp check-data PATH..."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from event_toolkit.commands.options import add_input_options, add_segmenter_options, text_pipeline
from event_toolkit.documents import STATUSES
from event_toolkit.errors import InputError
from event_toolkit.formats import scan_corpus
from event_toolkit.plurals import counted
from event_toolkit.scoring.offset_check import offset_warning
from event_toolkit.scoring.survey import Survey, warnings
from event_toolkit.scoring.tables import percent, print_table
from event_toolkit.text.segments import TextPipeline

_TAGGERS = ("A tag for each word (att_bilstm)", "A tag for each character", "For each character and type (fast)")
_NOTABLE_LOSS = 0.02  # of recall; seeds alone differ by about a point


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="the splits; training is the one with 'train' in its name, or the first",
    )
    add_input_options(parser)
    add_segmenter_options(parser)


def run(args: Namespace) -> None:
    pipeline = text_pipeline(args)
    paths = sorted(
        dict.fromkeys(args.paths), key=lambda path: not re.search(r"(?<![a-z])train", Path(path).name.lower())
    )
    surveys = list(map(Survey, _short_names(paths)))
    # Parts of one corpus each meet all its faults.
    errors = dict.fromkeys(
        str(error) for path, survey in zip(paths, surveys, strict=True) for error in _fill(survey, path, pipeline, args)
    )
    if surveys[0].totals:
        _report(surveys)
    for warning in dict.fromkeys(offset_warning(path, args.format, args.encoding, pipeline) for path in paths):
        if warning:
            print(f"warning: {warning}")
    for error in errors:
        print(f"error: {error}")
    if errors and not (args.skip_bad and all(survey.totals for survey in surveys)):
        raise InputError(f"{counted(len(errors), 'fault')}, listed above. The counts leave out what is faulty.")
    left_out = counted(len(errors), "bad record or span", "bad records or spans")
    print(f"Left out {left_out}, listed above." if errors else "No errors.")


def _short_names(paths: list[str]) -> list[str]:
    names = [Path(path).name for path in paths]
    return names if all(names) and len(set(names)) == len(names) else paths


def _fill(survey: Survey, path: str, pipeline: TextPipeline, args: Namespace) -> Iterator[InputError]:
    try:
        for item in scan_corpus(path, args.format, args.encoding):
            if isinstance(item, InputError):
                yield item
            else:
                survey.add(item, pipeline)
    except InputError as error:
        yield error


def _report(surveys: list[Survey]) -> None:
    training, *held_out = surveys
    header = ["", *(survey.name for survey in surveys)]
    types = sorted({type for survey in surveys for type in survey.types})
    rows = [[name, *(f"{survey.totals[name]:,}" for survey in surveys)] for name in training.totals]
    rows += [[f"  {type}", *(f"{survey.types[type]:,}" for survey in surveys)] for type in types]
    for status in STATUSES if any(survey.statuses for survey in surveys) else ():
        rows.append([f"Events that are {status}", *(f"{survey.statuses[status]:,}" for survey in surveys)])
    print_table("Counts", header, rows)
    if training.types:
        columns = [[percent(share) if each.types else "-" for share in each.ceilings.recalls()] for each in surveys]
        recalls = list(zip(_TAGGERS, *columns, strict=True))
        if training.ceilings.arguments:
            shares = (percent(each.ceilings.argument_recall()) if each.ceilings.arguments else "-" for each in surveys)
            recalls.append(("Arguments, in the trigger's sentence (extractor)", *shares))
        print_table("The best recall that a model can reach, %", header, recalls)
        print(_advice(training), end="\n\n")
    for warning in warnings(training, held_out):
        print(f"warning: {warning}")


def _advice(training: Survey) -> str:
    words, _, lanes = training.ceilings.recalls()
    if arguments := training.ceilings.arguments:
        return (
            f"Use training_config/extractor.jsonnet: it learns the {arguments:,} training arguments too, "
            "which fast and att_bilstm leave out."
        )
    if lanes - words < _NOTABLE_LOSS:
        return (
            f"Use training_config/att_bilstm.jsonnet: its word tags hold {percent(words)}% of the training triggers. "
            "With only a few hundred sentences, prefer fast.jsonnet, which starts from a pretrained encoder."
        )
    return (
        f"Use training_config/fast.jsonnet: it can tag {percent(lanes)}% of the training triggers, "
        f"and the paper's word tags only {percent(words)}%."
    )
