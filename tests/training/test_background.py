"""A corpus in which every sentence has an event does not make a model see one everywhere."""

import json
from importlib import import_module

import pytest

import event_toolkit
from event_toolkit import Document, Event, Span
from event_toolkit.data.background import GeneralText
from event_toolkit.formats import jsonl
from event_toolkit.formats.chosen_types import with_only_types
from event_toolkit.suggesting.candidates import sentences_of
from event_toolkit.text.examples import examples_of
from event_toolkit.text.segments import TextPipeline

TYPES = ["Contact.Apologise", "Disaster.Fire", "Business.Withdraw-Product"]


def corpus(text, trigger, count=1):
    events = [Event("Mine", Span(text.index(trigger), text.index(trigger) + len(trigger), trigger))] if trigger else []
    return examples_of(Document(text, events), TextPipeline()) * count


def test_no_sentence_with_the_corpuss_event_is_taught_as_having_none():
    pool = GeneralText().pool(corpus("警方昨晚將他逮捕。", "逮捕") + corpus("經理辭職了。", "辭職"))
    assert len(pool.sentences) > 4000
    assert not any(each.events for each in pool.sentences)
    assert not [each.text for each in pool.sentences for word in ("逮捕", "辞职", "被刑拘") if word in each.text]


@pytest.mark.parametrize(
    ("with_events", "without", "drawn"), [(60, 0, 60), (60, 45, 15), (60, 60, 0), (999, 0, 100), (1000, 0, 0)]
)
def test_only_a_small_corpus_that_lacks_event_free_text_gets_any(with_events, without, drawn):
    examples = corpus("他辞职了。", "辞职", with_events) + corpus("天气很好。", None, without)
    assert GeneralText().pool(examples).per_pass == drawn


def test_an_english_corpus_gets_none():
    assert GeneralText().pool(corpus("He resigned.", "resigned")).per_pass == 0


def test_a_model_of_a_few_sentences_is_quiet_on_other_text(root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "recipes/zh_news")
    parts = {}
    for part in ("dev", "test"):  # the package ships neither
        paths = sorted(root.glob(f"recipes/zh_news/written/{part}-*.txt"))
        records = [each for path in paths for each in import_module("markup").written_documents(path)]
        (tmp_path / f"{part}.jsonl").write_text("\n".join(map(json.dumps, records)))
        parts[part] = list(with_only_types(event_toolkit.read(tmp_path / f"{part}.jsonl"), TYPES, part))
    with (tmp_path / "few.jsonl").open("w", encoding="utf-8") as file:
        jsonl.write([each for each in parts["dev"] if each.events and len(list(sentences_of(each))) == 1], file)
    overrides = {"train_data_path": tmp_path / "few.jsonl", "validation_data_path": None, "trainer.num_epochs": 1}
    detector = event_toolkit.train(root / "training_config/fast.jsonnet", tmp_path / "run", overrides)

    unrelated = [sentence for each in parts["test"] if not each.events for sentence in sentences_of(each)]
    assert sum(bool(each.events) for each in detector.pipe(unrelated)) < 0.01 * len(unrelated)
    assert event_toolkit.score(parts["test"], detector.pipe(parts["test"])).classification.recall > 0.4
