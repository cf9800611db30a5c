"""File formats, a module each. Importing a module registers its format; `corpus` picks among them."""

from event_toolkit.formats import (  # noqa: F401
    ace,
    bio,
    brat,
    ched,
    doccano,
    duee,
    fewfc,
    jsonl,
    label_studio,
    label_studio_config,
    maven,
    omnievent,
    oneie,
    plain,
)
from event_toolkit.formats.base import FORMATS, Format, writer_for
from event_toolkit.formats.corpus import check_corpus, read_corpus, scan_corpus
from event_toolkit.formats.json_formats import RecordFormat
from event_toolkit.formats.source import Labels, Source

__all__ = [
    "FORMATS",
    "Format",
    "Labels",
    "RecordFormat",
    "Source",
    "check_corpus",
    "read_corpus",
    "scan_corpus",
    "writer_for",
]
