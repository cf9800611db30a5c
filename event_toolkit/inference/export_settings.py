"""detector.json: all of an export but its networks."""

import sys
from dataclasses import asdict, dataclass
from typing import Any

import msgspec

from event_toolkit.documents import Record
from event_toolkit.errors import InputError
from event_toolkit.text.decoding import DECODERS, EventDecoder
from event_toolkit.text.decoding.decoder import Decoder
from event_toolkit.text.features import FEATURES, Featuriser
from event_toolkit.text.segments import TextPipeline

EXPORT_FORMAT = 2


@dataclass(frozen=True)
class ExportSettings:
    pipeline: TextPipeline
    featuriser: Featuriser
    decoder: EventDecoder

    def to_record(self) -> Record:
        """As JSON holds it. "plugins" names the modules, other than ours, that its features and decoders are from."""
        decoders = {"triggers": self.decoder.triggers, "arguments": self.decoder.arguments}
        kinds = [*map(FEATURES.named, self.featuriser.vocabularies), *map(type, filter(None, decoders.values()))]
        return {
            "format": EXPORT_FORMAT,
            "plugins": sorted({kind.__module__ for kind in kinds if kind.__module__.split(".")[0] != "event_toolkit"}),
            "pipeline": asdict(self.pipeline),
            "featuriser": vars(self.featuriser),
            "decoder": vars(self.decoder) | {name: each and _decoder_record(each) for name, each in decoders.items()},
        }

    @classmethod
    def from_record(cls, record: Record) -> "ExportSettings":
        """An export is data, so its plugins are not imported for it: they must be installed or named."""
        stored = record["decoder"]
        names = [stored[part]["type"] for part in ("triggers", "arguments") if stored[part]]
        is_known = all(name in DECODERS for name in names) and all(
            name in FEATURES for name in record["featuriser"]["vocabularies"]
        )
        if not is_known and (missing := [name for name in record["plugins"] if name not in sys.modules]):
            options = " ".join(f"--include-package {name}" for name in missing)
            raise InputError(f"This export needs a plugin. Add {options}, or import that before event_toolkit.load.")
        settings = msgspec.convert(record, _Stored)
        decoders: Record = {part: stored[part] and _decoder(stored[part]) for part in ("triggers", "arguments")}
        return cls(settings.pipeline, settings.featuriser, EventDecoder(**vars(settings.decoder) | decoders))


@dataclass(frozen=True)
class _StoredDecoder(EventDecoder):
    triggers: Any
    arguments: Any = None


@dataclass(frozen=True)
class _Stored(ExportSettings):
    decoder: _StoredDecoder


def _decoder_record(decoder: Any) -> Record:
    names = [name for name, kind in DECODERS.items() if kind is type(decoder)]
    if not names:
        raise InputError(f"This model cannot be exported, because its {type(decoder).__name__} is not registered.")
    return {"type": names[0], **asdict(decoder)}


def _decoder(record: Record) -> Decoder:
    return msgspec.convert(record, DECODERS.named(record["type"]))
