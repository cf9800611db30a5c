"""From a network's probabilities to events. Decoders are plain data, so that an export can store them."""

from event_toolkit.text.decoding.argument_decoder import RoleSpanDecoder
from event_toolkit.text.decoding.chain_decoder import ChainDecoder
from event_toolkit.text.decoding.decoder import DECODERS, ArgumentDecoder, Network, Proposal, TriggerDecoder
from event_toolkit.text.decoding.event_decoder import EventDecoder, Found
from event_toolkit.text.decoding.lexicon_decoder import LexiconDecoder
from event_toolkit.text.decoding.span_decoder import SpanDecoder
from event_toolkit.text.decoding.tag_decoder import TagDecoder

__all__ = [
    "DECODERS",
    "ArgumentDecoder",
    "ChainDecoder",
    "EventDecoder",
    "Found",
    "LexiconDecoder",
    "Network",
    "Proposal",
    "RoleSpanDecoder",
    "SpanDecoder",
    "TagDecoder",
    "TriggerDecoder",
]
