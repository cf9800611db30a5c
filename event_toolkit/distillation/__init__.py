"""Teaching a small model from a large one's answers on raw text."""
