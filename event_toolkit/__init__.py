"""Find events in Chinese text. Importing this package loads neither torch nor AllenNLP."""

import os

# ONNX Runtime and Hugging Face's libraries report usage unless these are set. Child processes inherit them.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

from event_toolkit.api import read, score, train
from event_toolkit.documents import Argument, Document, Entity, Event, Span
from event_toolkit.errors import InputError
from event_toolkit.inference import load
from event_toolkit.tables import to_dataframe

__all__ = [
    "Argument",
    "Document",
    "Entity",
    "Event",
    "InputError",
    "Span",
    "load",
    "read",
    "score",
    "to_dataframe",
    "train",
]
