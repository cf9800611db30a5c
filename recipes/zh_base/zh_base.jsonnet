// A base encoder, for `allennlp distill`. vectors.py writes the two files of vectors into the working folder.
local batches(size) = { batch_size: size, sorting_keys: ['tokens'] };

{
  random_seed: 1,
  numpy_seed: 1,
  pytorch_seed: 1,
  dataset_reader: { type: 'teacher_states' },
  vocabulary: { type: 'empty' },
  model: {
    type: 'base_pretraining',
    base: {
      characters: { pretrained_file: 'characters.bin' },
      words: { pretrained_file: 'words.bin' },
      size: 256,
      layers: 2,
    },
  },
  data_loader: {
    type: 'training',
    batch_sampler: batches(32) + { type: 'repeating_bucket', min_batches: 1, padding_noise: 0.03 },
  },
  validation_data_loader: { batch_sampler: batches(64) + { type: 'bucket', shuffle: false } },
  trainer: {
    optimizer: { type: 'nadam', lr: 2e-3 },
    learning_rate_scheduler: { type: 'hold_then_decay', warmup: 0.005, decay: 0.7 },
    grad_norm: 1.0,
    checkpointer: { keep_most_recent_by_count: 1 },
    callbacks: ['epoch_line'],
    run_confidence_checks: false,
  },
}
