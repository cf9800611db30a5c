"""What a model reads of each token. Training, prediction and exports all compute it here, without torch."""

from event_toolkit.text.features import indicators, lexical, word_pieces  # noqa: F401  (they register features)
from event_toolkit.text.features.feature import FEATURES, PADDING, UNKNOWN, Feature, Ids, feature_named
from event_toolkit.text.features.featuriser import MASK, Arrays, Featuriser

__all__ = ["FEATURES", "MASK", "PADDING", "UNKNOWN", "Arrays", "Feature", "Featuriser", "Ids", "feature_named"]
