"""The round trip from patches to a git repository and back."""

import subprocess
import zipfile

import pytest

PATCH = "It gave 1.\n\n--- allennlp/x.py\n+++ allennlp/x.py\n@@ -2,2 +2,2 @@\n     # 一\n-    return 1\n+    return 2\n"


def test_patches_are_written_again_from_the_commits_of_the_tree(tmp_path, root, monkeypatch):
    monkeypatch.syspath_prepend(root)
    from allennlp_port import hook, tree

    wheel, patches, folder = tmp_path / "wheel.zip", tmp_path / "patches", tmp_path / "tree"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("allennlp/x.py", "def f():\n    # 一\n    return 1\n")
    patches.mkdir()
    (patches / "07-first-fix.patch").write_text(PATCH, encoding="utf-8")
    tree.create(folder, wheel, patches)

    (folder / "allennlp/x.py").write_text("def g():\n    # 一\n    return 2\n", encoding="utf-8")
    with pytest.raises(SystemExit, match="Commit them first"):
        tree.export(folder, patches)
    author = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run(["git", *author, "commit", "-am", "rename\n\nIt was f."], cwd=folder, check=True)
    tree.export(folder, patches)

    first, second = sorted(patches.iterdir())
    assert (first.name, second.name, first.read_text("utf-8")) == ("01-first-fix.patch", "02-rename.patch", PATCH)
    hook.unpack(wheel, tmp_path / "rebuilt")
    for patch in (first, second):
        hook.apply(patch, tmp_path / "rebuilt")
    assert (tmp_path / "rebuilt/allennlp/x.py").read_bytes() == (folder / "allennlp/x.py").read_bytes()
