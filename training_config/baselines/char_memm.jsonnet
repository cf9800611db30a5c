// Char-MEMM (Chen and Ji): a linear model of each character's tag, given the tag before it.
local lib = import '../lib/experiment.libsonnet';

lib.experiment {
  unit: 'characters',
  embedders: { character_context: lib.indicator_weights(32) },
  vocabulary+: { min_count: { character_context: 3 } },
  encoders: [],
  head: lib.memm(0),
  dropout: 0.1,
  learning_rate: 1e-2,
  epochs: 2,
}
