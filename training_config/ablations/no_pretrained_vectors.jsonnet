// ATT-BiLSTM from random vectors alone.
local lib = import '../lib/experiment.libsonnet';

(import '../att_bilstm.jsonnet') {
  embedders: { tokens: lib.random_vectors(100) },
}
