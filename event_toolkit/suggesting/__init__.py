"""Choosing the sentences of a raw text that are most worth labelling."""
