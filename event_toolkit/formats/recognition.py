"""Which format a file or folder is in, where the user names none."""

from pathlib import Path

from event_toolkit.errors import InputError
from event_toolkit.formats import bio, plain
from event_toolkit.formats.base import Format, readers
from event_toolkit.formats.files import STANDARD_STREAM, suffix_of
from event_toolkit.formats.json_formats import AnyRecords
from event_toolkit.formats.jsonl import Jsonl
from event_toolkit.formats.source import Labels, Source


def recognise(source: Source) -> Format:
    """By the name where that settles it, and otherwise by the first lines."""
    path, suffix = Path(source.path), suffix_of(source.path)
    kind = next((kind for kind in readers().values() if source.path != STANDARD_STREAM and kind.recognises(path)), None)
    if kind is not None:
        return AnyRecords() if kind is Jsonl else kind()
    if source.path != STANDARD_STREAM and path.is_dir():
        raise InputError(f"{path}: no .sgm, .apf.xml, .ann or .txt files in this folder. Name a file instead.")
    lines = source.peek()
    first = next(lines, "")
    opening = "".join(first[:200].split())
    if opening.startswith(('{"', '[{"')) or opening in ("{", "[", "[{", "```json", "```jsonl"):
        return AnyRecords()
    is_named_as_text = suffix in plain.SUFFIXES
    if is_named_as_text and source.labels is Labels.IGNORED:
        return plain.PlainText()
    # "血型 O" is a sentence too, so a word and a tag need a second such line. A stream waits for it only then.
    if bio.is_tagged(first) and (
        source.labels is Labels.REQUIRED or len(first.split()[0]) == 1 or bio.is_tagged(next(lines, ""))
    ):
        return bio.Bio()
    if is_named_as_text or not suffix:
        return plain.PlainText()
    raise InputError(
        f"{path}: {suffix} is no format that we read. If the file is in one of these, name it with --from: "
        f"{', '.join(readers())}."
    )
