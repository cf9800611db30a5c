// A Transformer encoder, trained from nothing, in place of both BiLSTMs and the attention.
local lib = import '../lib/experiment.libsonnet';

(import '../att_bilstm.jsonnet') {
  embedders+: { tokens+: { init_std: 1 } },  // as large as the position signal that is added to them
  encoders: [{
    type: 'pytorch_transformer',
    num_layers: 2,
    num_attention_heads: 4,
    feedforward_hidden_dim: 200,
    positional_encoding: 'sinusoidal',
    dropout_prob: 0,
  }],
  learning_rate: 1e-3,
  trainer+: { learning_rate_scheduler+: { warmup: 0.1 } },
}
