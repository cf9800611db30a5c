"""Times models side by side, on one sentence and on many. Run it on an idle machine."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from measuring import measure, write_sentences
from speed import one_sentence_ms, show

from event_toolkit.shipped import model_path

SENTENCES = 20_000
THROUGHPUT = """
import sys, timeit, event_toolkit
detector, documents = event_toolkit.load(sys.argv[1]), list(event_toolkit.read(sys.argv[2]))
list(detector.pipe(documents[:5]))  # the first call loads the segmenter
for count in (200, 1000, len(documents)):  # a slow model stops early
    if (seconds := timeit.timeit(lambda: list(detector.pipe(documents[:count])), number=1)) > 10:
        break
print(count / seconds)
"""


def figures(model: Path, one: Path, many: Path) -> list[float]:
    printed = Path("figure.txt")
    megabytes = measure(sys.executable, "-c", THROUGHPUT, model, many, output=printed).megabytes
    return [*one_sentence_ms(model, one, many), round(float(printed.read_text())), round(megabytes)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a JSONL file with a sentence in each document")
    parser.add_argument("models", nargs="+", metavar="model")
    parser.add_argument("--folder", type=Path, default=Path("runs/models"))
    args = parser.parse_args()
    models = {name: model_path(name).resolve() for name in args.models}
    corpus = args.corpus.resolve()
    args.folder.mkdir(parents=True)
    os.chdir(args.folder)
    one, many = (write_sentences(corpus, count, Path(f"{count}.jsonl")) for count in (1, SENTENCES))
    show(
        ["Model", "predict one sentence, ms", "detector(text), ms", "pipe, sentences a second", "Peak MB"],
        *([name, *figures(path, one, many)] for name, path in models.items()),
    )


if __name__ == "__main__":
    main()
