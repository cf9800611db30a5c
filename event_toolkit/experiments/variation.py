"""One config with a setting varied over a list of values."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from allennlp.common import Params
from allennlp.common.params import with_overrides

from event_toolkit.documents import Record
from event_toolkit.errors import InputError


def variants(path: str, varied: Mapping[str, Sequence[object]], overrides: str = "") -> Iterator[tuple[str, Record]]:
    """A name and a config for each combination of the values. With nothing varied, that is the config itself."""
    for values in product(*varied.values()):
        settings = dict(zip(varied, values, strict=True))
        labels = [f"{key}={_label(value)}" for key, value in settings.items()]
        yield ",".join([Path(path).stem, *labels]), _config(path, settings, overrides)


def _label(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _config(path: str, settings: Record, overrides: str) -> Record:
    """A key with a dot is a place in the finished config, as for `-o`. Any other is a jsonnet field, hidden or not."""
    config = Params.from_file(path, overrides).as_dict(quiet=True)
    if fields := {key: value for key, value in settings.items() if "." not in key}:
        base = f"(import {json.dumps(str(Path(path).absolute()))})"
        known = _evaluate(f"{{fields: std.objectFieldsAll({base})}}")["fields"]
        if unknown := [key for key in fields if key not in known]:
            raise InputError(f"{path} has no setting {unknown[0]!r}. It has: {', '.join(known)}.")
        config = _evaluate(f"{base} + {json.dumps(fields)}", overrides)
    try:
        return with_overrides(config, {key: value for key, value in settings.items() if key not in fields})
    except ValueError as error:
        raise InputError(f"{path} cannot be varied so: {error}") from error


def _evaluate(jsonnet: str, overrides: str = "") -> Record:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "variant.jsonnet")).write_text(jsonnet, encoding="utf-8")
        return Params.from_file(path, overrides).as_dict(quiet=True)
