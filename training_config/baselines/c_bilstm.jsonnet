// C-BiLSTM (Zeng et al.) on words: a BiLSTM beside a CNN over the local window, with the errata table.
local lib = import '../lib/experiment.libsonnet';

lib.experiment {
  embedders+: { base_word: lib.base_words(64) },
  encoders: [lib.side_by_side([lib.bilstm(100), lib.candidate_cnn(64, width=3, pool='window', reach=3)])],
  head: lib.softmax(0),
  errata: true,
}
