"""Times us beside stock AllenNLP and spaCy, and prints Markdown tables. Run it on an idle machine."""

import json
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from measuring import measure, quickest, write_sentences
from tabulate import tabulate

from event_toolkit.shipped import model_path

HERE = Path(__file__).parent.resolve()
ALLENNLP = Path(sys.executable).with_name("allennlp")
OURS = HERE.parent / "training_config/att_bilstm.jsonnet"
STOCK = ("--include-package", "stock_tagger")
STOCK_OPTIONS = (*STOCK, "--predictor", "stock", "--batch-size", 64, "--silent")
STOCK_PREDICT = (ALLENNLP, "predict", *STOCK_OPTIONS, "stock/model.tar.gz")
ARCHIVE = "ours/model.tar.gz"

PIPE = """
import json, sys, event_toolkit
texts = (json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8"))
for document in event_toolkit.load(sys.argv[1]).pipe(texts): pass
"""
LATENCY = """
import json, statistics, sys, timeit, event_toolkit
detector = event_toolkit.load(sys.argv[1])
texts = [json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8")][:300]
print(1000 * statistics.median(timeit.timeit(lambda: detector(text), number=1) for text in texts))
"""


def show(*rows: list[object]) -> None:
    print(tabulate(rows, headers="firstrow", tablefmt="pipe", floatfmt=".1f"), end="\n\n", flush=True)


def training(corpus: Path, epochs: int) -> None:
    dev = corpus / "dev.jsonl"
    data = {"train_data_path": str(corpus / "train.jsonl"), "validation_data_path": str(dev)}
    overrides = json.dumps(data | {"trainer.num_epochs": epochs})
    measure(ALLENNLP, "train", HERE / "stock.jsonnet", "-s", "stock", "-f", "-o", overrides, *STOCK)
    measure(ALLENNLP, "train", OURS, "-s", "ours", "-f", "-o", overrides)
    measure(*STOCK_PREDICT, dev, "--output-file", "stock.jsonl")
    measure(ALLENNLP, "predict", ARCHIVE, dev, "--output-file", "ours.jsonl")
    seconds, f1 = {}, {}
    for name in ("stock", "ours"):
        seconds[name] = median(json.loads(Path(name, "metrics.json").read_bytes())["epoch_seconds"])
        measure(ALLENNLP, "score", dev, f"{name}.jsonl", "--json", output=Path("score.json"))
        f1[name] = 100 * json.loads(Path("score.json").read_bytes())["scores"]["classification"]["f1"]
    rows = ([name, each, seconds["stock"] / each, f1[name]] for name, each in seconds.items())
    show(["Training", "Median epoch, s", "x stock", "Dev F1"], *rows)


def throughput(sentences: Path, count: int, models: dict[str, str], spacy_python: str) -> None:
    costs = {
        "Stock AllenNLP": measure(*STOCK_PREDICT, sentences, "--output-file", os.devnull),
        "spaCy spancat": measure(spacy_python, HERE / "spacy_spancat.py", "predict", "spancat", sentences),
        **{f"predict, {name}": measure(ALLENNLP, "predict", model, sentences) for name, model in models.items()},
        "detector.pipe, archive": measure(sys.executable, "-c", PIPE, ARCHIVE, sentences),
    }
    measure(sys.executable, HERE / "limit.py", ARCHIVE, sentences, output=Path("limit.txt"))
    limit = float(Path("limit.txt").read_text())
    share = count / costs["predict, export"].seconds / limit
    print(f"Float32 allows att_bilstm {limit:,.0f} sentences a second. Its export reaches {share:.0%} of that.\n")
    stock, spacy, *_ = (cost.seconds for cost in costs.values())
    rows = (
        [name, round(count / seconds), stock / seconds, spacy / seconds, round(megabytes)]
        for name, (seconds, megabytes) in costs.items()
    )
    show([f"{count:,} sentences", "A second", "x stock", "x spaCy", "Peak MB"], *rows)


def one_sentence_ms(model: str | Path, one: Path, sentences: Path) -> tuple[int, float]:
    """A whole `predict` process, and a call of a loaded detector."""
    measure(sys.executable, "-c", LATENCY, model, sentences, output=Path("latency.txt"))
    return round(1000 * quickest(ALLENNLP, "predict", model, one).seconds), float(Path("latency.txt").read_text())


def start_up(one: Path, sentences: Path, models: dict[str, str]) -> None:
    commands = {
        "import torch": (sys.executable, "-c", "import torch"),
        "--help": (ALLENNLP, "--help"),
        "convert": (ALLENNLP, "convert", one, "-"),
    }
    rows: list[list[object]] = [
        [name, round(1000 * quickest(*words).seconds), None] for name, words in commands.items()
    ]
    rows += ([f"predict, {name}", *one_sentence_ms(model, one, sentences)] for name, model in models.items())
    show(["One sentence", "Whole process, ms", "detector(text), ms"], *rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with train.jsonl and dev.jsonl, a sentence a document")
    parser.add_argument("--folder", type=Path, default=Path("runs/benchmark"), help="for the models and the text")
    parser.add_argument("--spacy-python", default=sys.executable, help="a Python that has spacy and jieba")
    parser.add_argument("--sentences", type=int, default=35_000)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--model", action="append", default=[], metavar="NAME=PATH", help="another model to time")
    args = parser.parse_args()
    corpus, spacy_python = args.corpus.resolve(), os.path.abspath(args.spacy_python)
    others = {name: str(model_path(path).resolve()) for name, _, path in (each.partition("=") for each in args.model)}
    args.folder.mkdir(parents=True)
    os.chdir(args.folder)

    measure(spacy_python, HERE / "spacy_spancat.py", "train", corpus / "train.jsonl", "spancat")
    training(corpus, args.epochs)
    measure(ALLENNLP, "export", ARCHIVE, "export")
    measure(ALLENNLP, "export", ARCHIVE, "int8", "--int8", output=Path("int8.txt"))
    print(Path("int8.txt").read_text(encoding="utf-8").splitlines()[-1], "(int8, on dev)\n")
    models = {"archive": ARCHIVE, "export": "export", "int8 export": "int8"} | others
    sentences = write_sentences(corpus / "train.jsonl", args.sentences, Path("sentences.jsonl"))
    throughput(sentences, args.sentences, models, spacy_python)
    start_up(write_sentences(corpus / "train.jsonl", 1, Path("one.jsonl")), sentences, models)


if __name__ == "__main__":
    main()
