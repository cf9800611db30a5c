"""One training run of a comparison: its folder, its state, and the process that trains it."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from event_toolkit.documents import Record
from event_toolkit.formats.digests import digest_of, with_digests
from event_toolkit.formats.files import open_output


@dataclass(frozen=True)
class Run:
    system: str
    seed: int
    folder: Path
    config: Record

    @property
    def archive(self) -> Path:
        return self.folder / "model.tar.gz"

    @property
    def log(self) -> Path:
        return self.folder.with_suffix(".log")

    @cached_property
    def key(self) -> str:
        """The same for runs whose settings, and the content of whose files, are the same."""
        return digest_of(settings=with_digests(self.config))[:16]

    def claim_folder(self) -> None:
        """Move a run with another key into `earlier/`, and bring back one with this key."""
        key_file = self.folder.with_suffix(".key")
        key_there = key_file.read_text(encoding="ascii") if key_file.exists() else "unknown"
        if key_there == self.key:
            return
        earlier = self.folder.parent / "earlier"
        if self.folder.exists():
            earlier.mkdir(exist_ok=True)
            kept = self.folder.rename(earlier / f"{self.folder.name}-{key_there}")
            print(f"{self.folder} was trained on other data or settings, and is now {kept}.", flush=True)
        with open_output(key_file) as file:
            file.write(self.key)
        if (same := earlier / f"{self.folder.name}-{self.key}").exists():
            same.rename(self.folder)

    def is_finished(self) -> bool:
        """An interrupted run leaves an archive of its best epoch so far, but no metrics."""
        return self.archive.exists() and (self.folder / "metrics.json").exists()

    def clear_unless_resumable(self) -> bool:
        """Whether the run can go on from a checkpoint. If not, its folder is removed."""
        can_resume = any(self.folder.glob("model_state_*"))
        self.archive.unlink(missing_ok=True)
        if can_resume:  # the key is the same, but AllenNLP also wants each path to be spelt as before
            self._write_config(self.folder / "config.json")
        elif self.folder.exists():
            shutil.rmtree(self.folder)
        return can_resume

    def start(self, threads: int, packages: Sequence[str]) -> subprocess.Popen:
        """Start or resume. Its own process keeps a crash from the other runs."""
        can_resume = self.clear_unless_resumable()
        self._write_config(stored := self.folder.with_suffix(".json"))
        command = [sys.executable, "-m", "event_toolkit", "train", str(stored), "-s", str(self.folder)]
        command += ["--recover"] * can_resume + [f"--include-package={name}" for name in packages]
        environment = {**os.environ, "OMP_NUM_THREADS": str(threads)}
        with self.log.open("ab") as log:
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment)

    def failure(self, exit_status: int) -> str:
        """A message with the last line of the log."""
        last_line = self.log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
        cause = last_line.removeprefix("error: ")
        return f"{self.system}, seed {self.seed}: {cause} (exit status {exit_status}; see {self.log})"

    def read(self, name: str) -> Record:
        return json.loads((self.folder / name).read_bytes())

    def _write_config(self, path: Path) -> None:
        with open_output(path) as file:
            json.dump(self.config, file, ensure_ascii=False, indent=1)
