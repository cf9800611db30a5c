"""What the shipped encoder gives a model."""

import json

import pytest

import event_toolkit
from event_toolkit import Document
from event_toolkit.text.features import feature_named
from event_toolkit.text.segments import TextPipeline

SENTENCES = {
    "Arrest": [
        f"{who}{verb}了{whom}。" for who, whom in (("警方", "他"), ("当局", "两人")) for verb in ("逮捕", "抓获")
    ],
    "Quit": [f"{who}昨天{verb}了。" for who in ("部长", "她") for verb in ("辞职", "卸任")],
    None: [f"{who}{did}。" for who in ("警方", "部长") for did in ("感谢了他", "看到了两人", "昨天休息了", "昨天笑了")],
}


def test_words_that_the_labels_never_show_are_found(root, tmp_path):
    records = [
        {
            "text": text,
            "events": [{"type": type, "trigger": text[2:4] if type == "Arrest" else text[-4:-2]}] * bool(type),
        }
        for type, texts in SENTENCES.items()
        for text in texts
    ]
    (tmp_path / "few.jsonl").write_text("\n".join(map(json.dumps, records)))
    overrides = {"train_data_path": tmp_path / "few.jsonl", "validation_data_path": None, "trainer.num_epochs": 1}
    detector = event_toolkit.train(root / "training_config/fast.jsonnet", tmp_path / "run", overrides)
    found = detector.pipe(["警方拘捕了他。", "部长昨天离任了。", "警方表扬了他。"])
    assert [[event.type for event in each.events] for each in found] == [["Arrest"], ["Quit"], []]
    # A looser synonym stays under the threshold, but is likely enough for `suggest` to ask about it.
    detector.decoder = detector.decoder.for_teaching()
    found = detector.pipe(["警方拘留了他。", "警方表扬了他。"])
    assert [[event.type for event in each.events] for each in found] == [["Arrest"], []]


@pytest.mark.parametrize("fields", ["unit: 'words'", "base: null", "embedders: { tokens: lib.vectors(8) }"])
def test_fast_trains_without_the_base_or_with_other_embedders(root, train_briefly, fields):
    detector, gold = train_briefly(f"(import '{root}/training_config/fast.jsonnet') {{ {fields} }}", 2)
    assert (detector.model.base is not None) == fields.startswith("embedders")
    assert len(list(detector.pipe(gold))) == len(gold)


def test_repeats_are_told_apart():
    (segment,) = TextPipeline("characters").segments(Document("收购，收购，再收购"))
    values = feature_named("repeat").values(segment)
    assert [values[place] for place in (0, 3, 6, 7)] == ["first", "middle", "only", "last"]


def test_a_base_is_not_given_words(root, tmp_path):
    with pytest.raises(event_toolkit.InputError, match="reads characters"):
        event_toolkit.train(root / "training_config/fast.jsonnet", tmp_path, overrides={"dataset_reader.unit": "words"})
