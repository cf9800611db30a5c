"""Times a model on whole articles through each interface, and on ten times as many. Run it on an idle machine."""

import csv
import json
import os
import socket
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter
from urllib.request import Request, urlopen

from measuring import measure, write_documents
from speed import ALLENNLP, PIPE, show

import event_toolkit
from event_toolkit import Document

COLUMNS = ("--text-column", "title", "body")
FRAME = """
import sys, event_toolkit
articles = event_toolkit.read(sys.argv[2], text_columns=["title", "body"])
event_toolkit.to_dataframe(event_toolkit.load(sys.argv[1]).pipe(articles), merge=True)
"""
BULK_FILES = CLIENTS = 8


def write_table(articles: list[Document], path: str) -> str:
    """An article's first paragraph is its title."""
    with open(path, "w", encoding="utf-8", newline="") as file:
        rows = ([number, each.date, *each.text.partition("\n\n")[::2]] for number, each in enumerate(articles))
        csv.writer(file).writerows([["id", "date", "title", "body"], *rows])
    return path


def to_table(model: str, table: str) -> tuple[object, ...]:
    return ALLENNLP, "predict", model, table, *COLUMNS, "--merge", "--output-file", "events.xlsx"


def jobs(model: str, articles: list[Document]) -> Iterator[tuple[str, tuple[object, ...]]]:
    texts = write_documents([Document(each.text) for each in articles], "articles.jsonl")
    table = write_table(articles, "articles.csv")
    parts = [write_table(articles[first::BULK_FILES], f"part-{first}.csv") for first in range(BULK_FILES)]
    yield "detector.pipe", (sys.executable, "-c", PIPE, model, texts)
    yield "predict, JSONL to JSONL", (ALLENNLP, "predict", model, texts)
    yield "predict --merge, CSV to XLSX", to_table(model, table)
    yield "to_dataframe, merged", (sys.executable, "-c", FRAME, model, table)
    yield "predict-bulk --merge", (ALLENNLP, "predict-bulk", model, *parts, *COLUMNS, "--merge", "--output-dir", "bulk")
    yield "suggest --model", (ALLENNLP, "suggest", texts, "--model", model)
    yield "suggest --words", (ALLENNLP, "suggest", texts, "--words", "Sign=签署,签约")


def served_seconds(model: str, articles: list[Document]) -> float:
    """With an article in each request, not counting the server's start."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"http://127.0.0.1:{(port := free.getsockname()[1])}"

    def post(article: Document) -> bytes:
        body = json.dumps({"text": article.text}).encode()
        return urlopen(Request(f"{url}/predict", body, {"Content-Type": "application/json"})).read()

    quiet = subprocess.DEVNULL
    with subprocess.Popen([ALLENNLP, "serve", model, "--port", str(port)], stdout=quiet, stderr=quiet) as server:
        try:
            measure("curl", "--retry", 30, "--retry-connrefused", "--retry-delay", 1, f"{url}/health")
            started = perf_counter()
            with ThreadPoolExecutor(CLIENTS) as clients:
                list(clients.map(post, articles))
            return perf_counter() - started
        finally:
            server.terminate()


def interfaces(model: str, articles: list[Document]) -> None:
    costs = {name: measure(*command) for name, command in jobs(model, articles)}
    characters, base = sum(len(each.text) for each in articles), costs["detector.pipe"].seconds
    rows = [[name, seconds, round(megabytes)] for name, (seconds, megabytes) in costs.items()]
    rows.append([f"serve, {CLIENTS} clients", served_seconds(model, articles), None])
    show(
        [f"{len(articles):,} articles", "s", "Characters a second", "Time, % of pipe's", "Peak MB"],
        *([name, s, round(characters / s), round(100 * s / base), megabytes] for name, s, megabytes in rows),
    )


def growth(model: str, articles: list[Document], count: int) -> None:
    """On short articles: each title with each of its paragraphs."""
    short = [
        Document(f"{title}\n\n{paragraph}", date=article.date)
        for article in articles
        for title, *paragraphs in [article.text.split("\n\n")]
        for paragraph in paragraphs
    ]
    rows = []
    for size in (count, 10 * count):
        seconds, megabytes = measure(*to_table(model, write_table(list(islice(cycle(short), size)), "short.csv")))
        rows.append([size, seconds, round(megabytes)])
    show(["Short articles, CSV to XLSX", "s", "Peak MB"], *rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("text", help="articles with dates, whose paragraphs have a blank line between them")
    parser.add_argument("--model", default="zh-news", help="its name, or its absolute path")
    parser.add_argument("--articles", type=int, default=1000)
    parser.add_argument("--short-articles", type=int, default=10_000, help="0 leaves out the test of growth")
    parser.add_argument("--folder", type=Path, default=Path("runs/articles"))
    args = parser.parse_args()
    articles = list(event_toolkit.read(args.text))
    args.folder.mkdir(parents=True)
    os.chdir(args.folder)
    interfaces(args.model, articles[: args.articles])
    if args.short_articles:
        growth(args.model, articles, args.short_articles)


if __name__ == "__main__":
    main()
