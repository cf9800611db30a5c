import json
import shutil

import pytest
from allennlp.data import Vocabulary
from transformers import AutoTokenizer, BertTokenizer, ModernBertConfig, ModernBertModel

import event_toolkit
from event_toolkit.inference.exporting import export
from event_toolkit.modules.embedders.hugging_face import pretrained_encoder
from event_toolkit.modules.embedders.transformer import Transformer
from event_toolkit.text.features.word_pieces import word_pieces


def embedder(folder, **settings):
    return Transformer(Vocabulary(), str(folder), **settings)


def pieces_of(tokens, folder):
    """Each token's first piece, and the length of a window."""
    arrays = word_pieces(tokens, pretrained_encoder(str(folder))[1])
    ids = arrays["pieces"][arrays["windows"], arrays["tokens"] - 1] - 1
    return AutoTokenizer.from_pretrained(folder).convert_ids_to_tokens(ids.tolist()), arrays["pieces"].shape[1]


def test_each_token_gets_its_first_piece_in_any_window(encoder):
    tokens = ["Bank", "of", "china", *"在北" * 30, "😀", "的"]
    assert pieces_of(tokens, encoder) == (["bank", "of", "chi", *"在北" * 30, "[UNK]", "的"], 18)


@pytest.mark.parametrize(("capitals", "expected"), [(["A", "Bank"], "Bank"), (["x", "y"], "bank")])
def test_case_is_kept_if_the_encoder_has_capitals(encoder, capitals, expected):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "bank", *capitals]
    BertTokenizer({piece: id for id, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(encoder)
    assert pieces_of(["Bank"], encoder)[0] == [expected]


def test_a_tokenizer_without_a_vocabulary_is_refused(encoder):
    BertTokenizer().save_pretrained(encoder)
    with pytest.raises(event_toolkit.InputError, match=r"tokenizer of .*bert loads as BertTokenizer with only 5"):
        embedder(encoder)


def test_only_some_layers_are_kept_and_trained(encoder):
    transformer = embedder(encoder, layers=2, trained_layers=1).transformer
    assert len(transformer.encoder.layer) == 2
    assert {name[:15] for name, each in transformer.named_parameters() if each.requires_grad} == {"encoder.layer.1"}


def test_a_cut_modernbert_loads_again(encoder):
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 4}
    special = dict.fromkeys(["pad_token_id", "bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"], 0)
    ModernBertModel(ModernBertConfig(vocab_size=900, **sizes, **special)).save_pretrained(encoder)
    state = embedder(encoder, layers=2).state_dict()
    loaded = Transformer(Vocabulary())
    loaded.load_state_dict(state)
    assert len(loaded.transformer.layers) == 2
    assert str(encoder) not in state["_extra_state"]["config"]


def test_the_archive_and_the_export_need_no_encoder_files(allennlp, encoder, brief, small_corpus, tmp_path):
    own = {"pretrained_file": str(encoder), "layers": 2, "trained_layers": None, "embedding_dim": 32}
    settings = {f"model.embedder.token_embedders.word_pieces.{key}": value for key, value in own.items()}
    overrides = brief(150, **settings, **{"trainer.optimizer.lr": 0.01, "data_loader.batch_sampler.batch_size": 8})
    allennlp("train", "training_config/transformer.jsonnet", "-s", tmp_path / "run", "-o", overrides)
    shutil.rmtree(encoder)

    archive, offline = tmp_path / "run/model.tar.gz", {"HF_HUB_OFFLINE": "1"}
    allennlp("predict", archive, small_corpus, "--output-file", tmp_path / "found.jsonl", env=offline)
    scores = json.loads(allennlp("score", small_corpus, tmp_path / "found.jsonl", "--json").stdout)["scores"]
    metrics = json.loads((tmp_path / "run/metrics.json").read_bytes())
    assert 0.2 < scores["classification"]["f1"] == pytest.approx(metrics["best_validation_classification_f1"])

    assert export(archive, tmp_path / "export").changed_documents == 0
    check = export(archive, tmp_path / "int8", int8=True)
    assert check.export.classification.f1 == pytest.approx(check.archive.classification.f1, abs=0.05)
    allennlp("adapt", archive, "-s", tmp_path / "more", "--train", small_corpus, "-o", brief(), env=offline)


def test_allennlps_own_mismatched_transformer(encoder, train_briefly):
    kind = json.dumps({"type": "pretrained_transformer_mismatched", "model_name": str(encoder), "max_length": 18})
    detector, gold = train_briefly(
        f"tiny {{ token_indexers: {{ bert: {kind} }}, embedders: {{ bert: {kind} }} }}",
        150,
        **{"trainer.optimizer.lr": 0.005},
    )
    assert event_toolkit.score(gold, detector.pipe(gold)).classification.f1 > 0.3
