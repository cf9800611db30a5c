// The most accurate model: a pretrained encoder, by its Hugging Face name or its folder. It needs the extra `transformer`.
local lib = import 'lib/experiment.libsonnet';

lib.experiment {
  background: 'general_text',
  unit: 'characters',
  embedders: {
    word_pieces: lib.transformer('google-bert/bert-base-chinese', trained_layers=8) { embedding_dim: 512 },
    base_word: lib.base_words(64),
    place_in_word: lib.random_vectors(16) { init_std: 1 },
    repeat: lib.random_vectors(16) { init_std: 1 },
  },
  encoders: [],
  head: lib.spans(384),
  // These two are built if the data has such labels.
  arguments: lib.arguments([lib.bilstm(128), lib.self_attention(4, projections=true, residual=true)]) { size: 256, weight: 0.5 },
  status: lib.status(128) { weight: 0.5 },
  dropout: 0.1,
  epochs: 8,
  batch_size: 16,
  min_batches: 60,
  learning_rate: 1e-3,
  trainer+: {
    optimizer+: { parameter_groups: [[['\\.transformer\\.'], { lr: 1e-4 }]] },
    learning_rate_scheduler+: { warmup: 0.05, decay: 0.8 },
    // Whole events go on improving after triggers and arguments have levelled off.
    validation_metric+: ['+whole_event_f1'],
    checkpointer+: { save_every_num_batches: 200 },  // distributed workers cannot save by the clock
  },
}
