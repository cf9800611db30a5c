// Rich-L (Chen and Ng): one linear classifier of each word as a trigger and its type, on rich features.
local lib = import '../lib/experiment.libsonnet';

lib.experiment {
  embedders: { word_context: lib.indicator_weights(16), tokens: { type: 'trigger_rate' } },
  vocabulary+: { min_count: { word_context: 3 } },
  encoders: [],
  head: lib.token_classifier(0),
  consistent_types: true,
  dropout: 0.1,
  batch_size: 64,
  learning_rate: 5e-3,
  epochs: 2,
}
