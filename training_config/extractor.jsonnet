// Triggers with their arguments and statuses, on a CPU: `fast`, with self-attention and two more heads.
local lib = import 'lib/experiment.libsonnet';

(import 'fast.jsonnet') {
  encoders+: if $.base != null then [lib.self_attention(4, projections=true, residual=true)] else [],
  arguments: lib.arguments([lib.bilstm(96)]),
  status: lib.status(),  // if the data has any
  epochs: 10,
}
