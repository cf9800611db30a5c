"""Editing the port as a git repository with one commit for each patch. See docs/allennlp.md.

python -m allennlp_port.tree create FOLDER   writes AllenNLP's source there, and commits each patch
python -m allennlp_port.tree export FOLDER   writes patches/ again from those commits
"""

import re
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from allennlp_port.hook import PORT, apply, download, unpack


def create(tree: Path, wheel: Path, patches: Path) -> None:
    """A commit's subject is its patch's name, and its body is the reason."""
    unpack(wheel, tree)
    (tree / "allennlp/port").symlink_to(PORT.resolve() / "added")  # so that the tree can be imported
    (tree / ".gitignore").write_text("__pycache__/\n/allennlp/port\n", encoding="utf-8")
    _git(tree, "init", "--quiet")
    _commit(tree, "AllenNLP as released")
    for patch in sorted(patches.glob("*.patch")):
        apply(patch, tree)
        reason = patch.read_text(encoding="utf-8").partition("\n\n")[0]
        _commit(tree, f"{patch.stem.partition('-')[2]}\n\n{reason}")


def export(tree: Path, patches: Path) -> None:
    """Replace the patches by one for each commit after the first."""
    if _git(tree, "status", "--porcelain"):
        sys.exit(f"{tree} has changes that are in no commit. Commit them first.")
    written = {}
    for number, commit in enumerate(_git(tree, "rev-list", "--reverse", "HEAD").split()[1:], start=1):
        name, _, reason = _git(tree, "show", "--no-patch", "--format=%B", commit).strip().partition("\n\n")
        if not (re.fullmatch(r"[a-z0-9-]+", name) and reason):
            sys.exit(f"Commit {commit[:7]} needs a subject such as lazy-spacy, and a body that gives the reason.")
        # Unlike `git diff`, this ignores the user's settings for colours and prefixes.
        diff = _git(tree, "diff-tree", "--patch", "--unified=1", "--no-prefix", "--no-commit-id", commit)
        diff = re.sub(r"(?m)^(diff --git|index) .*\n", "", diff)
        written[f"{number:02}-{name}.patch"] = f"{reason}\n\n" + re.sub(r"(?m)^(@@ .*? @@).*", r"\1", diff)
    for patch in patches.glob("*.patch"):
        patch.unlink()
    for name, text in written.items():
        (patches / name).write_text(text, encoding="utf-8")


def _commit(tree: Path, message: str) -> None:
    _git(tree, "add", "--all")
    _git(tree, "-c", "user.name=event_toolkit", "-c", "user.email=", "commit", "--quiet", "--message", message)


def _git(tree: Path, *words: str) -> str:
    command = ["git", "--git-dir=.git", *words]  # never the repository around the tree
    return subprocess.run(command, cwd=tree, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main() -> None:
    parser = ArgumentParser(description="Edit the AllenNLP port as a git repository.")
    parser.add_argument("action", choices=["create", "export"])
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.action == "export":
        if not (args.folder / ".git").exists():
            sys.exit(f"{args.folder} is no patched tree. Run `make port-tree` first.")
        export(args.folder, PORT / "patches")
    elif args.folder.exists():
        sys.exit(f"{args.folder} exists, and may hold your changes. Remove it to start again.")
    else:
        with tempfile.TemporaryDirectory() as downloads:
            create(args.folder, download(Path(downloads)), PORT / "patches")


if __name__ == "__main__":
    main()
