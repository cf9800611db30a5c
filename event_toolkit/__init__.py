"""Find events in Chinese text. Importing this package loads neither torch nor AllenNLP."""

from event_toolkit.documents import Argument, Document, Event, Span
from event_toolkit.errors import InputError
from event_toolkit.inference import load
from event_toolkit.tables import to_dataframe

__all__ = ["Argument", "Document", "Event", "InputError", "Span", "load", "to_dataframe"]
