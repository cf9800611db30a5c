// ATT-BiLSTM (Shen et al.): words, a BiLSTM, self-attention, a BiLSTM, a non-linear layer, a softmax over BIO tags.
local lib = import 'lib/experiment.libsonnet';

lib.experiment {
  embedders: { tokens: lib.vectors(100), base_word: lib.base_words(64) },
  encoders: [lib.bilstm(100), lib.self_attention(), lib.bilstm(100)],
  head: lib.softmax(100),
}
