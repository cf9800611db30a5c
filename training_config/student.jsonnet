// The student of `allennlp distill`: `extractor`, with settings for a long run on a teacher's answers.
(import 'extractor.jsonnet') {
  adversarial: 0,
  dropout: 0.1,
  batch_size: 64,
  learning_rate: 1.5e-3,
  trainer+: { optimizer: { type: 'muon', lr: $.learning_rate, weight_decay: 0.1 } },
}
