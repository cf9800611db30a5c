// DMCNN (Chen et al.): a word with its neighbours, and a CNN pooled to its left and to its right.
local lib = import '../lib/experiment.libsonnet';

lib.experiment {
  embedders+: { base_word: lib.base_words(64) },
  encoders: [lib.side_by_side([lib.neighbours(3), lib.candidate_cnn(100, width=3, pool='sides')])],
  head: lib.token_classifier(0),
}
