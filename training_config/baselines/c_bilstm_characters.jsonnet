// C-BiLSTM on characters, which need no errata table.
local lib = import '../lib/experiment.libsonnet';

(import 'c_bilstm.jsonnet') {
  unit: 'characters',
  embedders: { tokens: lib.vectors(100), base_token: lib.base_words(64) },
  errata: false,
}
