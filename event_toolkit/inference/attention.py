"""Where a model's self-attention looks from a trigger."""

from threading import get_ident

import torch

from event_toolkit.documents import Document, Span
from event_toolkit.errors import InputError
from event_toolkit.inference.detector import Detector
from event_toolkit.modules.encoders.self_attention import SelfAttention
from event_toolkit.text.segments import Segment


def attention_layer(model: torch.nn.Module) -> SelfAttention | None:
    """The model's first self-attention, if it has any."""
    return next((module for module in model.modules() if isinstance(module, SelfAttention)), None)


def attention_from(layer: SelfAttention, detector: Detector, text: str, start: int, end: int) -> list[Span]:
    """The tokens of the sentence of the trigger at `start` to `end`, each with a `weight` in `extra`.

    The weights are averaged over the layer's heads and the trigger's tokens.
    """
    for segment in detector.pipeline.segments(Document(text)):
        places = [segment.offsets(token, token) for token in range(len(segment.tokens))]
        own = [token for token, (first, past) in enumerate(places) if first < end and start < past]
        if own and segment.reports(own[0]):
            weights = _weights(layer, detector, segment)[:, own].mean((0, 1)).tolist()
            return [
                Span(first, past, text[first:past], extra={"weight": weight})
                for (first, past), weight in zip(places, weights, strict=True)
            ]
    raise InputError(f"The text has no token at {start}-{end}. Offsets count code points, end exclusive.")


def _weights(layer: SelfAttention, detector: Detector, segment: Segment) -> torch.Tensor:
    """(heads, tokens, tokens)"""
    thread, seen = get_ident(), []

    def watch(_module: torch.nn.Module, _inputs: object, weights: torch.Tensor) -> None:
        if get_ident() == thread:  # other threads may be predicting with the same model
            seen.append(weights[0].float())

    with layer.softmax.register_forward_hook(watch):
        detector.network("triggers", detector.featuriser([segment]))
    return seen[0]
