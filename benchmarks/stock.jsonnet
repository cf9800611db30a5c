// att_bilstm.jsonnet's architecture, sizes and schedule from AllenNLP's parts.
// The attention, the chain and the schedule are ours, since it has no such parts.
local lstm = { type: 'lstm', hidden_size: 100, bidirectional: true };
local dense = { type: 'feedforward', feedforward: { num_layers: 1, hidden_dims: 100, activations: 'tanh' } };

{
  dataset_reader: { type: 'stock' },
  train_data_path: null,
  validation_data_path: null,
  datasets_for_vocab_creation: ['train'],
  vocabulary: { min_count: { tokens: 2 } },
  model: {
    type: 'simple_tagger',
    text_field_embedder: { token_embedders: { tokens: { type: 'embedding', embedding_dim: 164 } } },
    encoder: {
      type: 'chain',
      input_dim: 164,
      dropout: 0.3,
      encoders: [lstm, { type: 'self_attention' }, lstm, dense],
    },
    calculate_span_f1: true,
    label_encoding: 'BIO',
    initializer: { regexes: [['token_embedder', { type: 'normal', std: 0.3 }], ['tag_projection.*bias', 'mostly_outside']] },
  },
  data_loader: { batch_sampler: { type: 'bucket', batch_size: 32, sorting_keys: ['tokens'] } },
  trainer: {
    num_epochs: 7,
    optimizer: { type: 'adam', lr: 3e-3 },
    learning_rate_scheduler: { type: 'hold_then_decay' },
    grad_norm: 1.0,
    validation_metric: '+f1-measure-overall',
    checkpointer: { keep_most_recent_by_count: 1 },
    callbacks: ['epoch_line'],
    run_confidence_checks: false,
  },
}
