"""Opening exports of format 1, which have one network for both stages and give their outputs in order."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from event_toolkit.documents import Record
from event_toolkit.text.decoding import DECODERS, Network, SpanDecoder
from event_toolkit.text.features import Arrays

_DECODERS = {"TagDecoder": "tags", "ChainDecoder": "chain", "LexiconDecoder": "lexicon", "SpanDecoder": "spans_1"}


@DECODERS.register("spans_1")
class _FixedThreshold(SpanDecoder):
    """The old network has its threshold built in, and finds no arguments for a less likely trigger."""

    def with_floor(self, floor: float) -> Self:
        return self


def migrated_settings(record: Record) -> Record:
    """detector.json in format 2."""
    old = record["decoder"]
    arguments = old["arguments"] and {
        "type": "role_spans",
        "roles": [old["arguments"]["roles"]] * len(old["types"]),
        "threshold": old["arguments"]["threshold"],
    }
    triggers = old | {"type": _DECODERS[old["type"]]}
    return record | {"plugins": [], "decoder": old | {"triggers": triggers, "arguments": arguments}}


@dataclass(frozen=True)
class TwoStages:
    """The old network finds its likely triggers' arguments at once. They wait for the second stage as "states"."""

    network: Network

    def __call__(self, stage: str, inputs: Arrays) -> Arrays:
        if stage == "arguments":
            length = inputs["mask"].shape[1]
            asked = zip(inputs["states"][:, 0], inputs["triggers"].tolist(), strict=True)
            return {"roles": np.stack([found[tuple(trigger)][:length] for found, trigger in asked])}
        triggers, *arguments = self.network(stage, inputs).values()
        states = np.array([[{}] for _ in triggers], object)  # (batch, 1)
        if arguments:
            for (row, first, extent, type_id), roles in zip(arguments[0].tolist(), arguments[1], strict=True):
                states[row, 0][first, first + extent, type_id] = roles
        return {"triggers": triggers, "states": states}
