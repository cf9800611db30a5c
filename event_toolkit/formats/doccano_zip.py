"""The zip archive that doccano exports. It has one file, or one for each member of the project with every text."""

import shutil
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from event_toolkit.documents import Record
from event_toolkit.errors import InputError
from event_toolkit.formats.files import ZIP_ERRORS
from event_toolkit.formats.records import scan_records
from event_toolkit.formats.source import Source

MAX_UNPACKED_BYTES = 2**30

Item = tuple[str, Record] | InputError


def merged_records(source: Source, fits: Callable[[Record], bool], label_keys: Sequence[str]) -> Iterator[Item]:
    """Each text once, with the labels of whoever labelled it. A text that two labelled differently is a bad record."""
    copies: dict[tuple[str, int], list[tuple[str, Record]]] = {}
    for member in _members(source):
        seen: dict[str, int] = {}  # a file may repeat an id, if ids were imported
        for item in member:
            if isinstance(item, InputError):
                yield item
            elif not fits(item[1]):
                raise _not_doccano(source)
            else:
                key = repr([item[1].get(name) for name in ("id", "text", "data")])
                seen[key] = seen.get(key, 0) + 1
                copies.setdefault((key, seen[key]), []).append(item)
    for items in copies.values():
        labelled = {_labels(item[1], label_keys): item for item in items if any(map(item[1].get, label_keys))}
        if len(labelled) > 1:
            first, second, *_ = (origin for origin, _ in labelled.values())
            yield InputError(f"{first}: {second} has other labels for this text.\nUnpack the zip, and name one file.")
        else:
            yield next(iter(labelled.values()), items[0])


def _members(source: Source) -> Iterator[list[Item]]:
    try:
        with zipfile.ZipFile(source.path) as archive, TemporaryDirectory() as folder:
            members = [each for each in archive.infolist() if not each.is_dir() and _is_visible(each.filename)]
            if not members or not all(each.filename.endswith((".jsonl", ".json")) for each in members):
                raise _not_doccano(source)
            if sum(each.file_size for each in members) > MAX_UNPACKED_BYTES:
                raise InputError(f"{source.path}: unpacks to more than the limit of 1 GiB. Unpack it, and name a file.")
            for member in members:
                with archive.open(member) as packed, open(copy := Path(folder, "member"), "wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                name = f"{source.path}/{member.filename}"
                try:
                    yield [_renamed(item, str(copy), name) for item in scan_records(Source(str(copy), source.encoding))]
                except InputError as error:
                    raise InputError(str(error).replace(str(copy), name)) from error
    except ZIP_ERRORS as error:
        raise InputError(f"{source.path}: this zip archive cannot be read ({error}).") from error


def _is_visible(name: str) -> bool:
    return not PurePosixPath(name).name.startswith(".")


def _renamed(item: Item, old: str, new: str) -> Item:
    return (
        InputError(str(item).replace(old, new))
        if isinstance(item, InputError)
        else (item[0].replace(old, new), item[1])
    )


def _labels(record: Record, label_keys: Sequence[str]) -> tuple[str, ...]:
    """What two members must agree on. The ids of their spans always differ, so each stands for its span."""
    labels = [each for key in label_keys if isinstance(record.get(key), list) for each in record[key]]
    spans = {repr(each.get("id")): _without_id(each) for each in labels if isinstance(each, dict) and "label" in each}

    def content(label: object) -> object:
        if not isinstance(label, dict):
            return label
        return {
            key: spans.get(repr(value)) if key.endswith("_id") else value for key, value in _without_id(label).items()
        }

    return tuple(sorted(repr(content(label)) for label in labels))


def _without_id(label: Record) -> Record:
    return {key: value for key, value in label.items() if key != "id"}


def _not_doccano(source: Source) -> InputError:
    return InputError(
        f"{source.path}: this is a zip archive, but no export of doccano. Unpack it, and name its content."
    )
