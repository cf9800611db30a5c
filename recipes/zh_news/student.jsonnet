// zh-news, for `allennlp distill`: zh-base, with heads for triggers, arguments and statuses.
local lib = import '../../training_config/lib/experiment.libsonnet';

lib.experiment {
  unit: 'characters',
  sources: [
    { path: 'corpus/written-feed.jsonl', repeats: 2, shuffle: true },
    { path: 'corpus/disputed.jsonl', repeats: 3, shuffle: true },
  ],
  base: lib.base(dropout=0.05),
  embedders: { tokens: lib.random_vectors(64) },
  vocabulary+: { min_count: { tokens: 5 } },
  encoders: [],
  head: lib.spans(192, threshold=0.35),  // chosen for the scores that calibrate.py gives
  arguments: lib.arguments([lib.bilstm(96)]) { weight: 0.5, dropout: 0.1 },
  status: lib.status(96) { weight: 2 },
  dropout: 0.1,
  min_batches: 40,  // for `adapt`, which takes these settings
  batch_size: 128,
  // Lower than for gold alone, since the run has far more steps. See README.md.
  learning_rate: 1e-3,
  trainer+: {
    optimizer+: { type: 'muon', weight_decay: 0.1 },
    learning_rate_scheduler+: { warmup: 0.01, decay: 0.9 },
  },
}
