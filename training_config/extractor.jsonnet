// Triggers and their arguments in one model, on a CPU. It starts from random weights.
// For a few hundred sentences, set `base: lib.base()` and `learning_rate: 2e-3`.
local lib = import 'lib/experiment.libsonnet';

lib.experiment {
  background: if $.base != null then 'general_text',  // it slows a model that starts from nothing
  unit: 'characters',
  embedders: {
    tokens: lib.random_vectors(64),
    bigram: lib.random_vectors(32),
    word: lib.random_vectors(32),
    place_in_word: lib.random_vectors(8),
  },
  vocabulary+: { min_count: { [name]: 2 for name in ['bigram', 'word'] if name in $.embedders } },
  encoders: if $.base == null then [lib.bilstm(96), lib.self_attention(residual=true), lib.bilstm(96)] else [],
  head: lib.spans(128),
  arguments: lib.arguments([lib.bilstm(96)]),
  status: lib.status(),  // if the data has any
  adversarial: 0.6,
  epochs: 10,
}
