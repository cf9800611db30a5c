// The model to use on a CPU: the pretrained encoder zh-base, and triggers that may overlap or have several types.
local lib = import 'lib/experiment.libsonnet';

lib.experiment {
  background: 'general_text',
  unit: 'characters',
  base: if $.unit == 'characters' then lib.base(),
  // What zh-base lacks, such as English words, is learnt from the corpus.
  embedders: {
    tokens: lib.random_vectors(64),
    bigram: lib.random_vectors(32),
    word: lib.random_vectors(32),
    repeat: lib.random_vectors(16) { init_std: 1 },
  },
  vocabulary+: { min_count: { [name]: 2 for name in ['bigram', 'word'] if name in $.embedders } },
  encoders: if $.base == null then [lib.bilstm(96), lib.self_attention(residual=true), lib.bilstm(96)] else [],
  head: lib.spans(128),
  dropout: 0.15,
  adversarial: 0.3,
  epochs: 7,
  batch_size: 16,
  min_batches: 90,
  learning_rate: 2e-3,
  trainer+: {
    optimizer+: { parameter_groups: if $.base != null then [[['^base\\.'], { lr: 0.4 * $.learning_rate }]] },
    learning_rate_scheduler+: { warmup: 0.03, decay: 0.9 },
  },
}
