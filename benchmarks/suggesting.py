"""Labels a corpus in rounds, with its gold as the labeller: by `allennlp suggest`, and by random choice."""

import json
import os
import random
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, stdev

from measuring import measure, read_labelled, write_documents
from speed import ALLENNLP, HERE, show

import event_toolkit
from event_toolkit import Document
from event_toolkit.text.segments import TextPipeline

CONFIG = HERE.parent / "training_config/fast.jsonnet"
EXAMPLE_WORDS = 2


def trained(documents: list[Document], name: str, seed: int) -> Path:
    """No dev split chooses the epoch, since its labels would count too."""
    if not (archive := Path(name, "model.tar.gz")).exists():
        overrides = {"train_data_path": write_documents(documents, f"{name}.jsonl"), "validation_data_path": None}
        overrides |= dict.fromkeys(["random_seed", "numpy_seed", "pytorch_seed"], seed)
        measure(ALLENNLP, "train", CONFIG, "-s", name, "--force", "-o", json.dumps(overrides))
    return archive


def example_words(pool: list[Document]) -> list[str]:
    """Each type's commonest triggers, as the words that a user would think of first."""
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for event in (event for document in pool for event in document.events):
        words[event.type][event.trigger.text] += 1
    return [f"--words={type}={','.join(dict(own.most_common(EXAMPLE_WORDS)))}" for type, own in words.items()]


def by_suggestion(pool: list[Document], sizes: list[int], seed: int) -> Iterator[Path]:
    raw = write_documents([Document(each.text, id=number) for number, each in enumerate(pool)], "raw.jsonl")
    labelled: list[Document] = []
    way: list[object] = [*example_words(pool)]
    for size in sizes:
        name, count = f"suggest-{size}-seed-{seed}", size - len(labelled)
        measure(ALLENNLP, "suggest", raw, *way, "-n", count, "--seed", seed, output=Path("next.jsonl"))
        labelled += [pool[each.extra["doc_id"]] for each in event_toolkit.read("next.jsonl")]
        yield (model := trained(labelled, name, seed))
        way = ["--model", model, "--labelled", f"{name}.jsonl"]


def at_random(pool: list[Document], sizes: list[int], seed: int) -> Iterator[Path]:
    shuffled = random.Random(seed).sample(pool, len(pool))
    return (trained(shuffled[:size], f"random-{size}-seed-{seed}", seed) for size in sizes)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("train", type=os.path.abspath, help="its documents of one sentence are the raw text")
    parser.add_argument("test", type=os.path.abspath, help="the corpus that each round's model is scored on")
    parser.add_argument("--types", nargs="+", help="label only these types, so that events are rare")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 200, 300, 600])
    parser.add_argument("--seeds", type=int, default=3, help="2 or more")
    parser.add_argument("--folder", type=Path, default=Path("runs/suggesting"), help="its models are reused")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(args.folder)
    segments = TextPipeline("characters").segments
    train, gold = (read_labelled(path, args.types) for path in (args.train, args.test))
    pool = [each for each in train if len(list(segments(each))) == 1]
    print(f"{sum(bool(each.events) for each in pool):,} of the {len(pool):,} sentences have an event.\n")

    def f1(model: Path) -> float:
        return 100 * event_toolkit.score(gold, event_toolkit.load(model).pipe(gold)).classification.f1

    def curve(way: Callable[..., Iterator[Path]]) -> list[str]:
        by_seed = [list(map(f1, way(pool, args.sizes, seed))) for seed in range(1, args.seeds + 1)]
        return [f"{mean(each):.1f} ± {stdev(each):.1f}" for each in zip(*by_seed, strict=True)]

    show(["Sentences", *args.sizes], *([way.__name__, *curve(way)] for way in (by_suggestion, at_random)))


if __name__ == "__main__":
    main()
