"""allennlp suggest TEXT... --words TYPE=WORD,WORD, or --model MODEL"""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from itertools import chain

from event_toolkit.api import read
from event_toolkit.commands.models import add_device_option, open_detector
from event_toolkit.commands.options import add_input_options, positive
from event_toolkit.commands.results import print_omissions
from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, writer_for
from event_toolkit.formats.files import STANDARD_STREAM, open_output
from event_toolkit.formats.guard import check_outputs
from event_toolkit.plurals import counted
from event_toolkit.suggesting.candidates import Cue, by_doubt, by_words, new_sentences
from event_toolkit.suggesting.choosing import choose
from event_toolkit.text.normalising import normalise


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="text", help="raw text, as `predict` reads it")
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument(
        "--words",
        type=_examples,
        action="append",
        metavar="TYPE=WORD,WORD",
        help="example triggers; once for each type",
    )
    way.add_argument("--model", help="an archive or an export, whose doubt chooses the sentences")
    parser.add_argument(
        "--base", default="zh-base", help="with --words, where similar words come from (default: zh-base)"
    )
    parser.add_argument("--exact", action="store_true", help="with --words, add no similar words")
    parser.add_argument("--types", nargs="+", default=[], metavar="TYPE", help="with --model, only these of its types")
    parser.add_argument("--labelled", nargs="+", default=[], metavar="FILE", help="sentences never to suggest again")
    parser.add_argument("-n", "--count", type=positive, default=50, help="how many sentences (default: 50)")
    parser.add_argument("--seed", type=int, default=0, help="for the random part of the choice (default: 0)")
    parser.add_argument("--output-file", default=STANDARD_STREAM, help="a new file (default: standard output)")
    parser.add_argument("--to", metavar="FORMAT", help="such as label-studio (default: by the suffix, or jsonl)")
    parser.add_argument(
        "-f", "--force", action="store_true", help="replace the output, which may hold corrected labels"
    )
    add_input_options(parser)
    add_device_option(parser)
    parser.set_defaults(threshold=0.0)


def run(args: Namespace) -> None:
    if args.types and not args.model:
        raise InputError("--types goes with --model. With --words, give words for only the types that you want.")
    check_outputs([args.output_file], [*args.texts, *args.labelled, args.model, args.base], replace=args.force)
    writer = writer_for(args.output_file, args.to)
    texts = (read_corpus(text, args.format, args.encoding, False, args.skip_bad) for text in args.texts)
    labelled = (document for path in args.labelled for document in read(path) if document.is_labelled)
    sentences = new_sentences(chain.from_iterable(texts), labelled)
    if args.model:
        detector = open_detector(args.model, args)
        if unknown := [type for type in args.types if type not in detector.decoder.types]:
            raise InputError(f"{args.model} has no type {unknown[0]}. Its types: {', '.join(detector.decoder.types)}.")
        candidates = by_doubt(sentences, detector, args.types, args.seed)
    else:
        candidates = by_words(sentences, _words(list(chain(*args.words)), None if args.exact else args.base))
    if not (chosen := choose(candidates, args.count, args.seed, even_types=not args.model)):
        raise InputError("The text has no sentence that is not labelled already.")
    with open_output(args.output_file) as file:
        lost = writer.write(chosen, file)
    print_omissions(writer, lost)
    with_events = sum(bool(document.events) for document in chosen)
    how_many = counted(len(chosen), "sentence")
    print(f"Suggested {how_many}, {with_events:,} with pre-labels. Check each one.", file=sys.stderr)


def _words(examples: list[Cue], base: str | None) -> dict[Cue, float]:
    words = dict.fromkeys(examples, 1.0)
    if base:
        from event_toolkit.suggesting.neighbours import neighbours

        given = {word for _, word in examples}
        words |= {cue: each for cue, each in neighbours(examples, base).items() if cue[1] not in given}
    return words


def _examples(option: str) -> list[Cue]:
    type, _, listed = option.partition("=")
    words = [word for each in re.split("[,，、]", listed) if (word := normalise(each).text)]
    if not (type.strip() and words):
        raise ArgumentTypeError(f"{option!r} is not a type with its words, such as Arrest=逮捕,落网")
    return [(type.strip(), word) for word in words]
