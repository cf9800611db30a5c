// zh-news, for `allennlp distill`: zh-base, with heads for triggers, arguments and statuses.
local lib = import '../../training_config/lib/experiment.libsonnet';

lib.experiment {
  unit: 'characters',
  sources: [{ path: 'corpus/written-feed.jsonl', repeats: 2, shuffle: true }],
  base: lib.base(dropout=0.05),
  embedders: { tokens: lib.random_vectors(64) },
  vocabulary+: { min_count: { tokens: 5 } },
  encoders: [],
  head: lib.spans(192, threshold=0.35),  // chosen for the scores that calibrate.py gives
  arguments: lib.arguments([lib.bilstm(96)]) { weight: 0.5, dropout: 0.1 },
  status: lib.status(96) { weight: 0.5 },
  dropout: 0.1,
  min_batches: 100,
  batch_size: 64,
  // Lower than for gold alone, since the run has far more steps. See README.md.
  learning_rate: 8e-4,
  trainer+: { learning_rate_scheduler+: { warmup: 0.01, decay: 0.9 } },
}
