// The most accurate model: a pretrained encoder, by its Hugging Face name or its folder. It needs the extra `transformer`.
local lib = import 'lib/experiment.libsonnet';

lib.experiment {
  background: 'general_text',
  unit: 'characters',
  embedders: { word_pieces: lib.transformer('google-bert/bert-base-chinese', layers=8, trained_layers=6) },
  encoders: [lib.bilstm(128)],
  head: lib.spans(128, threshold=0.35),
  arguments: lib.arguments([lib.bilstm(96)], threshold=0.4),  // if the data has any
  status: lib.status(),
  dropout: 0.1,
  epochs: 2,
  batch_size: 16,
  learning_rate: 2e-3,
  trainer+: {
    optimizer+: { parameter_groups: [[['\\.transformer\\.'], { lr: 1e-4 }]] },
    learning_rate_scheduler+: { warmup: 0.05, decay: 0.8 },
    checkpointer+: { save_every_num_seconds: 600 },
  },
}
