"""The hatchling build hook that puts a patched AllenNLP 2.10.1 into our wheel. See docs/allennlp.md."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import patch_ng
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

VERSION = "2.10.1"
SHA256 = "d840f2cb285ded77f48fbe5c8f52fe955dc48d4462cae2baf4668eca10dd42fb"
PORT = Path(__file__).parent
STARTER_FOLDERS = ("training_config", "fixtures/sample")


def download(folder: Path) -> Path:
    """Fetch AllenNLP's wheel from wherever pip is set up to look, and check that it is the one we patch."""
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", "--dest", str(folder)]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, f"allennlp=={VERSION}"], check=True)
    (wheel,) = folder.glob("allennlp-*.whl")
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    if digest != SHA256:
        raise RuntimeError(f"{wheel.name} has sha256 {digest}, not {SHA256}. Check which index pip uses.")
    return wheel


def unpack(wheel: Path, folder: Path) -> None:
    """Unpack the wheel, without the paths in left_out.txt."""
    lines = (PORT / "left_out.txt").read_text(encoding="utf-8").splitlines()
    left_out = tuple(f"allennlp/{line}" for line in lines if line and not line.startswith("#"))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if not name.startswith(left_out)])


def apply(path: Path, folder: Path) -> None:
    patch = patch_ng.fromfile(str(path))
    if not (patch and patch.apply(root=str(folder))):
        raise RuntimeError(f"{path.name} does not apply to AllenNLP {VERSION}.")


def port(wheel: Path, folder: Path) -> Path:
    """Unpack the wheel into `folder`, port it, and return the package's directory."""
    package = folder / "allennlp"
    unpack(wheel, folder)
    shutil.copytree(PORT / "added", package / "port", ignore=shutil.ignore_patterns("__pycache__"))
    for path in sorted(PORT.glob("patches/*.patch")):
        apply(path, folder)
    shutil.copy(folder / f"allennlp-{VERSION}.dist-info" / "LICENSE", package)
    shutil.copy(PORT / "NOTICE", package)
    # The patches travel with the code as the record of what was changed.
    shutil.copytree(PORT / "patches", package / "port" / "patches")
    return package


class PortHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._workspace = tempfile.TemporaryDirectory()
        folder = Path(self._workspace.name)
        included = build_data["force_include"]
        included[str(port(download(folder), folder))] = "allennlp"
        # In an editable install these would make a second event_toolkit folder, in site-packages.
        if version != "editable":
            included.update({name: f"event_toolkit/starter/{name}" for name in STARTER_FOLDERS})

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._workspace.cleanup()
