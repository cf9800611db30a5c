import gzip
import io
import json
import os
import random
import tarfile
import tempfile
import zipfile

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model, SimpleTagger, archive_model, load_archive
from allennlp.port import untrusted


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where archives are unpacked."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def altered(trained, tmp_path, scratch):
    """Copy the trained archive with members replaced (bytes), dropped (None) or added as links (their type)."""

    def write(changes):
        with tarfile.open(trained / "model.tar.gz") as source:
            members = {member.name: source.extractfile(member).read() for member in source if member.isfile()}
        with tarfile.open(tmp_path / "altered.tar.gz", "w:gz") as archive:
            for name, content in (members | changes).items():
                member = tarfile.TarInfo(name)
                if name == "link":
                    member.type, member.linkname = content, "config.json"
                    archive.addfile(member)
                elif content is not None:
                    member.size = len(content)
                    archive.addfile(member, io.BytesIO(content))
        return tmp_path / "altered.tar.gz"

    return write


def saved(state):
    buffer = io.BytesIO()
    torch.save(state, buffer)
    return buffer.getvalue()


def test_an_archive_gives_back_the_best_weights(trained, scratch):
    model = load_archive(trained / "model.tar.gz", cuda_device=-1).model
    torch.testing.assert_close(model.state_dict(), torch.load(trained / "best.th"))
    assert not any(scratch.iterdir())


@pytest.mark.parametrize("overrides", ["{'trainer.num_epochs': 4 + 5}", {"trainer.num_epochs": 9}])
def test_overrides_apply(trained, overrides):
    assert load_archive(trained, overrides=overrides).config["trainer"]["num_epochs"] == 9


def test_a_vocabulary_is_read_from_an_archive(trained):
    assert "逮捕" in Vocabulary.from_files(trained / "model.tar.gz").get_token_to_index_vocabulary()


@pytest.mark.parametrize("name", ["../escaped", "vocabulary/../../escaped", "..\\escaped", "{scratch}/escaped"])
def test_a_member_outside_the_folder_is_refused(altered, scratch, name):
    with pytest.raises(ConfigurationError, match="outside"):
        load_archive(altered({name.format(scratch=scratch): b"x"}))
    assert not any(scratch.iterdir())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"link": tarfile.SYMTYPE}, "link"),
        ({"link": tarfile.LNKTYPE}, "link"),
        ({"link": tarfile.FIFOTYPE}, "special file"),
        ({"config.json": b"{model: std.extVar('HOME')}"}, "not plain JSON"),
        ({"config.json": b"[]"}, "lacks a model"),
        ({"config.json": None}, "no config.json"),
        ({"weights.th": None}, "no weights"),
        ({"weights.th": b""}, "damaged"),
        ({"weights.th": saved({})[:100]}, "damaged"),
        ({"weights.th": saved([1])}, "not a state dict"),
    ],
)
def test_a_malformed_archive_is_refused(altered, scratch, changes, message):
    with pytest.raises(ConfigurationError, match=message):
        load_archive(altered(changes))
    assert not any(scratch.iterdir())


@pytest.mark.parametrize("size", [0, 5, 600])
def test_a_cut_off_archive_is_refused(trained, tmp_path, size):
    (tmp_path / "cut.tar.gz").write_bytes((trained / "model.tar.gz").read_bytes()[:size])
    with pytest.raises(ConfigurationError, match=r"cut\.tar\.gz is not a model archive"):
        load_archive(tmp_path / "cut.tar.gz")


@pytest.mark.parametrize("kind", [tarfile.REGTYPE, tarfile.GNUTYPE_LONGNAME])
def test_a_member_of_a_gigabyte_in_a_small_archive_is_refused_by_its_header(tmp_path, kind):
    member = tarfile.TarInfo("weights.th")
    member.type, member.size = kind, 10**9
    (tmp_path / "small.tar.gz").write_bytes(gzip.compress(member.tobuf(tarfile.GNU_FORMAT)))
    with pytest.raises(ConfigurationError, match="unpacks to over 500 MB"):
        load_archive(tmp_path / "small.tar.gz")


def test_past_the_size_that_is_always_allowed_the_compression_ratio_decides(altered, scratch, monkeypatch):
    monkeypatch.setattr(untrusted, "ALWAYS_ALLOWED_BYTES", 10**6)
    assert load_archive(altered({"noise": random.Random(0).randbytes(2 * 10**6)}))
    weights = io.BytesIO()
    with zipfile.ZipFile(weights, "w", zipfile.ZIP_DEFLATED) as records:
        records.writestr("archive/data/0", bytes(2 * 10**6))
    for changes in (dict.fromkeys("abc", bytes(500_000)), {"weights.th": weights.getvalue()}):
        with pytest.raises(ConfigurationError, match="unpacks to over 1 MB"):
            load_archive(altered(changes))
    assert not any(scratch.iterdir())


def test_an_archive_of_very_many_members_is_refused(altered, monkeypatch):
    monkeypatch.setattr(untrusted, "MAX_MEMBERS", 50)
    with pytest.raises(ConfigurationError, match="over 50 members"):
        load_archive(altered(dict.fromkeys(map(str, range(50)), b"")))


def test_pickled_code_in_the_weights_is_not_run(altered, tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(ConfigurationError, match="more than tensors"):
        load_archive(altered({"weights.th": saved({"weight": Payload()})}))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("section", ["model", "vocabulary", "dataset_reader"])
@pytest.mark.parametrize(("name", "message"), [("payload.Thing", "may not import"), ("os.mkdir", "not a subclass")])
def test_a_config_cannot_name_code(altered, config, tmp_path, monkeypatch, section, name, message):
    marker = str(tmp_path / "ran")
    (tmp_path / "payload.py").write_text(f"import os; os.mkdir({marker!r})")
    monkeypatch.syspath_prepend(tmp_path)
    config[section] = {"type": name, "path": marker}
    with pytest.raises(ConfigurationError, match=message):
        load_archive(altered({"config.json": json.dumps(config).encode()}))
    assert not os.path.exists(marker)


def test_a_config_can_name_an_imported_class(altered, config):
    config["model"]["type"] = "allennlp.models.simple_tagger.SimpleTagger"
    assert isinstance(load_archive(altered({"config.json": json.dumps(config).encode()})).model, SimpleTagger)


@pytest.mark.parametrize(
    "option", [{"trust_remote_code": True}, {"weights_only": False}, {"attn_implementation": "a/b"}]
)
def test_a_config_cannot_ask_transformers_for_code(altered, config, option):
    config["model"]["embedders"] = [{"transformer_kwargs": option}]
    with pytest.raises(ConfigurationError, match="can run code"):
        load_archive(altered({"config.json": json.dumps(config).encode()}))


@Model.register("tagger_with_extra_state")
class TaggerWithExtraState(SimpleTagger):
    words = None

    def get_extra_state(self):
        return {"逮捕": ["Arrest", 1, None]}

    def set_extra_state(self, state):
        self.words = state


def test_extra_state_survives_the_archive(train, config, tmp_path):
    config["model"]["type"] = "tagger_with_extra_state"
    train(config, tmp_path / "run")
    assert load_archive(tmp_path / "run/model.tar.gz").model.words == {"逮捕": ["Arrest", 1, None]}


def test_an_archive_names_no_account(trained):
    with tarfile.open(trained / "model.tar.gz") as archive:
        assert {(each.uid, each.gid, each.uname, each.gname) for each in archive} == {(0, 0, "", "")}


def test_a_failed_write_leaves_the_old_archive(trained, tmp_path, monkeypatch):
    def fail(*args, **kwargs):
        raise OSError("disk full")

    (tmp_path / "model.tar.gz").write_bytes(b"old")
    monkeypatch.setattr(tarfile.TarFile, "add", fail)
    with pytest.raises(OSError, match="disk full"):
        archive_model(trained, archive_path=tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
