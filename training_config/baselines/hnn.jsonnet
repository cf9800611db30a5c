// HNN (Feng et al.): a BiLSTM beside CNNs of widths 2 and 3, max-pooled over the sentence.
local lib = import '../lib/experiment.libsonnet';

lib.experiment {
  embedders+: { base_word: lib.base_words(64) },
  encoders: [lib.side_by_side([
    lib.bilstm(100),
    lib.candidate_cnn(50, width=2, pool='sentence'),
    lib.candidate_cnn(50, width=3, pool='sentence'),
  ])],
  head: lib.token_classifier(0),
}
