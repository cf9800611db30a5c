// NPN (Lin et al.): DMCNN features of characters and of words; each character proposes a trigger and types it.
local lib = import '../lib/experiment.libsonnet';

local dmcnn(width) = lib.chain([
  lib.side_by_side([lib.neighbours(width), lib.candidate_cnn(50, width, pool='sides', reach=3)]),
  lib.dense(100),
]);

lib.experiment {
  unit: 'characters',
  // Each character carries its word and both neighbouring words, so width 1 on those spans three words.
  embedders: {
    base_token: lib.base_words(32),
    base_word: lib.base_words(32),
    tokens: lib.vectors(100),
    word_window: lib.vectors(100) { join: true },
  },
  encoders: [lib.side_by_side([dmcnn(3), dmcnn(1)], split=[164, 300])],
  head: { type: 'nugget', max_width: 4 },
  epochs: 5,
}
