// The model to use on a CPU: characters with their words, and triggers that may overlap or have several types.
local lib = import 'lib/experiment.libsonnet';

lib.experiment {
  unit: 'characters',
  embedders: {
    tokens: lib.random_vectors(64),
    bigram: lib.random_vectors(32),
    word: lib.random_vectors(32),
    place_in_word: lib.random_vectors(8),
  },
  vocabulary+: { min_count: { bigram: 2, word: 2 } },
  encoders: [lib.bilstm(96), lib.self_attention(residual=true), lib.bilstm(96)],
  head: lib.spans(128),
  adversarial: 0.6,
  epochs: 10,
}
