// The teacher of zh-news: all 12 layers of BERT, of which the top 6 are trained.
(import '../../training_config/transformer.jsonnet') {
  train_data_path: 'corpus/train.jsonl',
  validation_data_path: 'corpus/dev.jsonl',
  background: null,
  embedders+: { word_pieces+: { trained_layers: 6 } },
  epochs: 3,
}
