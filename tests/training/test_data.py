"""What training does with the data that users bring."""

import json
import tarfile
from itertools import pairwise

import pytest

import event_toolkit
from event_toolkit import InputError
from event_toolkit.data.event_reader import EventReader, example_of
from event_toolkit.data.sources import Mixture, Source

EXTRACTOR = (
    "tiny { unit: 'characters', head: lib.spans(32), arguments: lib.arguments([lib.bilstm(24)]) { dropout: 0 } }"
)
PEOPLE = "赵钱孙李周吴郑王"


def event(text, trigger, type, status=None, **roles):
    def span(quote):
        return {"start": text.index(quote), "end": text.index(quote) + len(quote)}

    arguments = [{"role": role, **span(quote)} for role, quote in roles.items()]
    return {"type": type, "trigger": span(trigger), "status": status, "arguments": arguments}


def written(path, documents):
    path.write_text("".join(json.dumps({"text": text, "events": events}) + "\n" for text, events in documents))
    return path


def rows(screen):
    return [" ".join(line.split()) for line in screen.splitlines()]


def test_an_extractor_trains_on_triggers_alone(train_briefly, tmp_path):
    texts = [f"{name}某辞职了" for name in PEOPLE]
    data = written(tmp_path / "data.jsonl", [(text, [event(text, "辞职", "Quit")]) for text in texts])
    detector, gold = train_briefly(EXTRACTOR + "{ status: lib.status() }", 60, data)
    assert event_toolkit.score(gold, detector.pipe(gold)).classification.f1 == 1


def test_an_unknown_validation_metric_fails_before_training(train_briefly, capsys):
    with pytest.raises(InputError, match="gives no accuracy"):
        train_briefly(**{"trainer.validation_metric": "+accuracy"})
    assert "epoch" not in capsys.readouterr().out


def test_widths_follow_the_data(train_briefly, tmp_path):
    office, measure = "北原省南岗市经济开发区第三市政道路桥梁养护工程建设管理服务总站", "依法予以治安行政拘留处罚"
    texts = [f"{name}某在{office}被{measure}。" for name in PEOPLE]
    data = written(tmp_path / "data.jsonl", [(text, [event(text, measure, "Hold", Place=office)]) for text in texts])
    (found,) = train_briefly(EXTRACTOR, 80, data)[0](texts[0]).events
    assert (found.trigger.text, [each.text for each in found.arguments]) == (measure, [office])


def test_what_a_config_cannot_learn_is_counted(train_briefly, tmp_path, capsys):
    text = "老赵昨天来了。他随后正式宣布辞职。"
    data = written(
        tmp_path / "data.jsonl", [(text, [event(text, "宣布辞职", "Quit", "actual", Person="老赵", Manner="正式")])]
    )
    train_briefly(EXTRACTOR + "{ head+: { max_width: 2 }, arguments+: { max_width: 1 } }", data=data)
    screen = rows(capsys.readouterr().out)
    assert screen.count("that are wider than the head's limit 1 1") == 2
    assert "that lie outside their trigger's sentence 1 1" in screen
    assert "that are ignored: the model has no `status` head 1 1" in screen
    train_briefly(data=data)
    assert "that are ignored: this config finds no arguments (extractor.jsonnet does) 2 2" in rows(
        capsys.readouterr().out
    )


def test_events_that_share_a_trigger_stay_apart_and_keep_to_their_roles(train_briefly, tmp_path):
    documents = []
    for one, other in pairwise(PEOPLE):
        text = f"{one}和{other}昨天分别质押了三万股和五千股"
        shares = [(one, "三万股"), (other, "五千股")]
        documents.append((text, [event(text, "质押", "Pledge", Giver=who, Time="昨天", Shares=n) for who, n in shares]))
        text = f"{one}和{other}结婚了"
        wedding = event(text, "结婚", "Marry", Person=one)
        wedding["arguments"] += event(text, "结婚", "Marry", Person=other)["arguments"]
        documents.append((text, [wedding]))
    detector, gold = train_briefly(EXTRACTOR, 150, written(tmp_path / "data.jsonl", documents))
    assert event_toolkit.score(gold, detector.pipe(gold)).row("whole_event").f1 == 1
    assert detector.decoder.arguments.roles == [["Person"], ["Giver", "Shares", "Time"]]


@pytest.mark.parametrize("head", ["lib.softmax(16)", "lib.spans(16)"])
def test_any_head_goes_with_status_and_arguments(train_briefly, tmp_path, head):
    statuses = {"已经": "actual", "没有": "negated", "将要": "possible"}
    texts = [(f"{name}{word}辞职", name, status) for name in PEOPLE for word, status in statuses.items()]
    documents = [(text, [event(text, "辞职", "Quit", status, Person=name)]) for text, name, status in texts]
    config = f"{EXTRACTOR} {{ head: {head}, status: lib.status() }}"
    detector, gold = train_briefly(config, 100, written(tmp_path / "data.jsonl", documents))
    scores = event_toolkit.score(gold, detector.pipe(gold))
    assert (scores.row("status").correct, scores.row("whole_event").f1) == (len(gold), 1)


@pytest.mark.parametrize("streamed", [{}, {"data_loader.max_instances_in_memory": 32}])
def test_a_source_says_nothing_of_the_types_that_it_was_not_labelled_for(train_briefly, tmp_path, streamed):
    texts = [f"{name}某辞职后结婚" for name in PEOPLE]
    quits = written(tmp_path / "quits.jsonl", [(text, [event(text, "辞职", "Quit")]) for text in texts])
    weddings = written(
        tmp_path / "weddings.jsonl",
        [(text, [event(text, "辞职", "Quit"), event(text, "结婚", "Marry")]) for text in texts],
    )
    sources = [{"path": str(quits), "types": ["Quit"], "weight": 2, "repeats": 3}]
    detector, _ = train_briefly(EXTRACTOR, 100, weddings, **{"data_loader.sources": sources}, **streamed)
    assert [event.type for event in detector(texts[0]).events] == ["Quit", "Marry"]


def test_a_head_that_ignores_weights_refuses_them(train_briefly, few_sentences):
    with pytest.raises(InputError, match="CrfHead cannot learn from weights"):
        train_briefly(f"tiny {{ head: lib.crf(8), sources: [{{ path: '{few_sentences}', weight: 2 }}] }}")


def test_a_given_vocabulary_must_have_the_types(train_briefly, tmp_path):
    train_briefly()
    data = written(tmp_path / "data.jsonl", [("他跳舞", [event("他跳舞", "跳舞", "Dance")])])
    with pytest.raises(InputError, match="vocabulary lacks: Dance"):
        train_briefly(
            f"tiny {{ vocabulary: {{ type: 'from_files', directory: '{tmp_path}/config0/vocabulary' }} }}", data=data
        )


@pytest.mark.parametrize("unit", ["words", "characters"])
def test_a_model_holds_no_long_number_no_order_and_no_path(train_briefly, tmp_path, unit):
    texts = ["证件号98765419700101432X的他辞职了", "拨打199-8765-4321后她辞职了"]
    documents = [(text, [event(text, "辞职", "Quit")]) for text in texts]
    features = "tokens: lib.random_vectors(4), bigram: lib.random_vectors(4), word_context: lib.random_vectors(4)"
    config = f"tiny {{ unit: '{unit}', embedders: {{ {features} }}, vocabulary: {{ min_count: {{ bigram: 1 }} }} }}"
    one, _ = train_briefly(config, data=written(tmp_path / "one.jsonl", documents))
    other, _ = train_briefly(config, data=written(tmp_path / "other.jsonl", documents[::-1] + documents[1:]))
    assert one.featuriser == other.featuriser
    with tarfile.open(tmp_path / "config0/model.tar.gz") as archive:
        stored = b"".join(
            archive.extractfile(each).read() for each in archive if each.isfile() and each.name != "weights.th"
        )
    assert b"8765" not in stored
    assert str(tmp_path).encode() not in stored
    (segment,) = one.pipeline.segments(event_toolkit.Document("拨打166-1111-2222后她辞职了"))
    assert (one.featuriser([segment])["tokens"] > 1).all()


def test_a_stock_indexer_stores_no_long_number(train_briefly, tmp_path):
    text = "拨打19987654321后她辞职了"
    data = written(tmp_path / "data.jsonl", [(text, [event(text, "辞职", "Quit")])])
    detector, _ = train_briefly("tiny { token_indexers: { tokens: { type: 'single_id' } } }", data=data)
    assert set(detector.model.vocab.get_token_to_index_vocabulary("tokens")) & {"拨打", "19987654321"} == {"拨打"}


def test_a_given_vocabulary_must_have_the_roles_and_statuses(train_briefly, tmp_path):
    train_briefly(data=written(tmp_path / "old.jsonl", [("他辞职", [event("他辞职", "辞职", "Quit")])]))
    data = written(tmp_path / "new.jsonl", [("他辞职", [event("他辞职", "辞职", "Quit", "actual", Person="他")])])
    vocabulary = f"vocabulary: {{ type: 'from_files', directory: '{tmp_path}/config0/vocabulary' }}"
    with pytest.raises(InputError, match="lacks: Person of Quit, actual"):
        train_briefly(f"{EXTRACTOR} {{ status: lib.status(), {vocabulary} }}", data=data)


def test_a_sources_types_are_those_that_the_model_sees(train_briefly, few_sentences, capsys):
    def train(types):
        train_briefly(f"tiny {{ coarse_types: true, sources: [{{ path: '{few_sentences}', types: {types} }}] }}")

    types = [event.type for document in event_toolkit.read(few_sentences) for event in document.events]
    coarse = types[0].partition(".")[0]
    train([coarse])
    assert f"Triggers {sum(type.startswith(coarse) for type in types)} {len(types)}" in rows(capsys.readouterr().out)
    with pytest.raises(InputError, match="has no Lfie event"):
        train([coarse, "Lfie"])


def test_sources_never_join_dev(train_briefly, small_corpus):
    with pytest.raises(InputError, match="would join dev"):
        train_briefly(f"tiny {{ sources: [{{ path: '{small_corpus}' }}], validation_data_loader: null }}")


def test_pretrained_weights_keep_their_words_and_types(train_briefly, tmp_path):
    before, _ = train_briefly(steps=100)
    data = written(tmp_path / "data.jsonl", [("阿姨跳舞", [event("阿姨跳舞", "跳舞", "A")])])
    start = {"model.pretrained_file": str(tmp_path / "config0/model.tar.gz"), "trainer.optimizer.lr": 0}
    after, _ = train_briefly("tiny { model+: { pretrained_file: null } }", data=data, **start)
    assert after.decoder.types == [*before.decoder.types, "A"]
    with pytest.raises(InputError, match="otherwise"):
        train_briefly("tiny { model+: { pretrained_file: null }, vocabulary: { type: 'from_instances' } }", **start)


def test_a_shuffled_source_has_another_order_in_each_pass(tmp_path):
    texts = [f"{name}某辞职" for name in PEOPLE]
    path = str(written(tmp_path / "quits.jsonl", [(text, []) for text in texts]))
    mixture = Mixture(path, (Source(path, repeats=2, shuffle=True),), interleave=True)
    read = [example_of(each).document.text for each in EventReader().read(mixture)]
    first, second = read[: len(texts)], read[len(texts) :]
    assert sorted(first) == sorted(second) == sorted(texts)
    assert texts != first != second
