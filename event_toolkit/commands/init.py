"""allennlp init DIR"""

import shlex
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from event_toolkit.errors import InputError

_PACKAGE = Path(__file__).parent.parent
# A wheel carries these folders inside the package; a checkout has them beside it.
STARTER = _PACKAGE / "starter" if (_PACKAGE / "starter").is_dir() else _PACKAGE.parent
_FOLDERS = ("training_config", "fixtures/sample")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path)


def run(args: Namespace) -> None:
    for name in _FOLDERS:
        if (args.folder / name).exists():
            raise InputError(f"{args.folder / name} exists already, and is left as it is. Name a new folder.")
    for name in _FOLDERS:
        shutil.copytree(STARTER / name, args.folder / name, copy_function=shutil.copyfile)
    print(
        f"Next:\n  cd {shlex.quote(str(args.folder))}\n"
        "  allennlp train training_config/att_bilstm.jsonnet -s runs/demo\n"
        "  echo 警方逮捕了两名男子。 | allennlp predict runs/demo/model.tar.gz -"
    )
