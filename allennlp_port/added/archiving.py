"""What goes into an archive, which its maker may share."""

import io
import json
import os
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

#: A plugin may add functions that change the archive's copy of a config. The run's own config.json stays as it is.
CONFIG_FILTERS: list[Callable[[dict[str, Any]], dict[str, Any]]] = []


class AnonymousTarFile(tarfile.TarFile):
    """Stores no member's user or group."""

    def gettarinfo(self, *args: Any, **kwargs: Any) -> tarfile.TarInfo:
        member = super().gettarinfo(*args, **kwargs)
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member


def add_config(archive: tarfile.TarFile, path: str | os.PathLike[str], name: str) -> None:
    content = Path(path).read_bytes()
    for change in CONFIG_FILTERS:
        content = json.dumps(change(json.loads(content)), indent=4, ensure_ascii=False).encode()
    member = archive.gettarinfo(path, name)
    member.size = len(content)
    archive.addfile(member, io.BytesIO(content))
