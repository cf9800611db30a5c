// Triggers and their arguments in one model, on a CPU.
local lib = import 'lib/experiment.libsonnet';

(import 'fast.jsonnet') {
  arguments: lib.arguments([lib.bilstm(96)]),
  status: lib.status(),  // if the data has any
}
