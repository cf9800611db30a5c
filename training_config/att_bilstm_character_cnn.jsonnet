// ATT-BiLSTM with a CNN over each word's characters: an example of AllenNLP's own indexers and embedders.
(import 'att_bilstm.jsonnet') {
  token_indexers: { characters: { type: 'characters', min_padding_length: 2 } },
  embedders+: {
    characters: {
      type: 'character_encoding',
      embedding: { embedding_dim: 32, vocab_namespace: 'token_characters' },
      encoder: { type: 'cnn', embedding_dim: 32, num_filters: 25, ngram_filter_sizes: [1, 2] },
    },
  },
}
