from struct import pack

import pytest

import event_toolkit
from event_toolkit.modules.embedders.word2vec_files import read_vectors

EMBEDDER = "model.embedder.token_embedders.tokens"


@pytest.mark.parametrize(("name", "unit", "word"), [("v.txt", "words", "逮捕"), ("v.bin.gz", "characters", "逮")])
def test_vectors_are_of_the_tokens_that_a_model_sees(allennlp, tmp_path, name, unit, word):
    (tmp_path / "raw.txt").write_text("警方逮 捕了魯迅。\n" * 3, encoding="utf-8")
    allennlp("train-vectors", tmp_path / "raw.txt", tmp_path / name, "--unit", unit, "--size", 8)
    assert word in read_vectors(str(tmp_path / name), 8)
    with pytest.raises(event_toolkit.InputError, match="size 8, not 100"):
        read_vectors(str(tmp_path / name), 100)


def test_a_model_keeps_unseen_words_and_needs_the_file_no_more(allennlp, brief, tmp_path):
    (tmp_path / "v.txt").write_text("\ufeff2 2\r\n的 0.1 0.2\r\n黃鼠狼 0.3 -0.4\r\n", encoding="utf-8")
    settings = {"pretrained_file": str(tmp_path / "v.txt"), "embedding_dim": 2, "keep_words": 10}
    overrides = brief(**{f"{EMBEDDER}.{key}": value for key, value in settings.items()})
    result = allennlp("train", "training_config/att_bilstm.jsonnet", "-s", tmp_path / "run", "-o", overrides)
    assert "covers 1 of" in result.stdout
    (tmp_path / "v.txt").unlink()
    assert "黄鼠狼" in event_toolkit.load(tmp_path / "run/model.tar.gz").featuriser.vocabularies["tokens"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("text.bin", "2 2\n合并 0.500000 0.250000\n企业 1.000000 2.000000\n".encode()),
        ("glove.txt", "合并 0.5 0.25 \n企业 1 2 \n".encode()),
        ("cut.txt", "3 2\n合并 0.5 0.25\n很长".encode()[:-1] + " 3 4\n企业 1 2e0\n".encode()),
        ("binary.vec", b"2 2\n" + "合并 ".encode() + pack("<2f", 0.5, 0.25) + "\n企业 ".encode() + pack("<2f", 1, 2)),
    ],
)
def test_vector_files_as_they_are_published(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = read_vectors(str(tmp_path / name), 2)
    assert {word: vector.tolist() for word, vector in vectors.items()} == {"合并": [0.5, 0.25], "企业": [1, 2]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"2 2\nhong kong 1 2\nb 3 4\n", "line 2: 'hong kong 1 2'"),
        (b"3 2\na 1 2\n", "not a whole file"),
        (b"", "not a whole file"),
        (b"1 2\na nan 2\n", "NaN"),
        ("2 2\n合并 1 2\n辞职 3 4\n".encode("gbk"), "not UTF-8"),
    ],
)
def test_other_vector_files_are_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(event_toolkit.InputError, match=message):
        read_vectors(str(tmp_path / "v.txt"), 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [("2 2\n甲 1 2\n乙 3\n", "line 3"), ("1 2\n甲 1 2\n乙 3 4\n", "first line says 1"), ("甲\t1\t2\n", "line 1")],
)
def test_rows_that_do_not_fit_are_refused(tmp_path, content, message):
    (tmp_path / "vectors.txt").write_text(content, encoding="utf-8")
    with pytest.raises(event_toolkit.InputError, match=message):
        read_vectors(str(tmp_path / "vectors.txt"), 2)


def test_a_final_blank_line_is_no_vector(tmp_path):
    (tmp_path / "vectors.txt").write_text("甲 1 2\n乙 3 4\n\n", encoding="utf-8")
    assert read_vectors(str(tmp_path / "vectors.txt"), 2)["乙"].tolist() == [3, 4]
