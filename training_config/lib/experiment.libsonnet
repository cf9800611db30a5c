// What every experiment shares. A config extends `experiment` and sets the hidden (::) fields that differ.

// The project's folder, which is two above this file's, however the file was reached.
local step(path, name) =
  local last = if path == [] then '..' else path[std.length(path) - 1];
  if name == '..' && last != '..' && last != '.' then path[:std.length(path) - 1] else path + [name];
local root = std.foldl(step, std.split(std.thisFile, '/') + ['..', '..', '..'], []);

local base_features = ['base_token', 'base_word', 'base_place'];

{
  // Embedders. Where `vectors` has no file, `allennlp compare` gives it skip-gram vectors.
  vectors(size, file=null, keep_words=0):: $.random_vectors(size) { pretrained_file: file, keep_words: keep_words },
  random_vectors(size):: { type: 'vectors', embedding_dim: size },
  indicator_weights(rank):: $.random_vectors(rank) { init_std: 0 },
  transformer(name, layers=null, trained_layers=null)::
    { type: 'transformer', pretrained_file: name, layers: layers, trained_layers: trained_layers },
  base_words(size, file='zh-base'):: { type: 'frozen_vectors', embedding_dim: size, pretrained_file: file },

  // A pretrained encoder, which comes before `encoders`.
  base(file='zh-base', dropout=0.1):: { pretrained_file: file, dropout: dropout },

  // Encoders. Each is told the size of its input.
  bilstm(hidden_size):: { type: 'bilstm', hidden_size: hidden_size },
  self_attention(heads=1, projections=false, residual=false)::
    { type: 'self_attention', num_heads: heads, projections: projections, residual: residual },
  neighbours(width):: { type: 'neighbours', width: width },
  candidate_cnn(filters, width, pool, reach=4)::
    { type: 'candidate_cnn', filters: filters, width: width, pool: pool, reach: reach },
  dense(size):: { type: 'feedforward', feedforward: { num_layers: 1, hidden_dims: size, activations: 'tanh' } },
  chain(encoders):: { type: 'chain', encoders: encoders },
  side_by_side(encoders, split=null):: { type: 'side_by_side', encoders: encoders, split: split },

  // Heads. A hidden size of 0 leaves the non-linear layer out.
  softmax(hidden_size):: { type: 'softmax', hidden_size: hidden_size },
  token_classifier(hidden_size):: { type: 'token', hidden_size: hidden_size },
  crf(hidden_size):: { type: 'crf', hidden_size: hidden_size },
  memm(hidden_size):: { type: 'memm', hidden_size: hidden_size },
  spans(hidden_size, threshold=0.5):: { type: 'spans', hidden_size: hidden_size, threshold: threshold },
  arguments(encoders, threshold=0.5):: { encoders: encoders, threshold: threshold, dropout: 0.2, split_events: true },
  status(hidden_size=64):: { hidden_size: hidden_size },

  experiment:: {
    // The data: one corpus in a seeded split, unless the paths are set. `test_data_path` adds a test part.
    corpus:: std.join('/', root + ['fixtures', 'sample']),
    train_data_path: self.corpus + '#train',
    validation_data_path: self.corpus + '#dev',
    event_free_text:: null,
    sources:: [],
    background:: null,

    // The text.
    unit:: 'words',
    segmenter:: 'rjieba',
    user_dictionary:: '',
    coarse_types:: false,
    token_indexers:: {},

    // The model. `embedders` has one entry for each feature or token indexer that the model reads.
    base:: null,
    embedders:: { tokens: $.vectors(100) },
    encoders:: error 'Set `encoders` to a list of encoders.',
    head:: $.softmax(100),
    arguments:: null,
    status:: null,
    dropout:: 0.3,
    adversarial:: 0,
    errata:: false,
    consistent_types:: false,

    // The training.
    epochs:: 7,
    batch_size:: 32,
    min_batches:: 200,
    learning_rate:: 3e-3,
    seed:: 1,

    // The same, as AllenNLP reads it.
    local this = self,
    type: 'events',
    random_seed: this.seed,
    numpy_seed: this.seed,
    pytorch_seed: this.seed,
    dataset_reader: {
      type: 'events',
      unit: this.unit,
      segmenter: this.segmenter,
      user_dictionary: this.user_dictionary,
      features: std.objectFields(this.embedders) + if this.base == null then [] else base_features,
      token_indexers: this.token_indexers,
      coarse_types: this.coarse_types,
      format: null,
      encoding: 'utf-8',
      skip_bad: false,
    },
    vocabulary: { type: 'sorted' },
    datasets_for_vocab_creation: ['train'],
    model: {
      type: 'event_detector',
      embedder: {
        token_embedders: {
          [name]: (if name in this.token_indexers then {} else { vocab_namespace: name }) + this.embedders[name]
          for name in std.objectFields(this.embedders)
        },
      },
      base: this.base,
      encoders: this.encoders,
      head: this.head,
      arguments: this.arguments,
      status: this.status,
      dropout: this.dropout,
      adversarial: this.adversarial,
      errata: this.errata,
      consistent_types: this.consistent_types,
    },
    data_loader: {
      type: 'training',
      event_free_text: this.event_free_text,
      sources: this.sources,
      background: this.background,
      batch_sampler: {
        type: 'repeating_bucket',
        batch_size: this.batch_size,
        min_batches: this.min_batches,
        sorting_keys: ['tokens'],
        padding_noise: 0.03,
      },
    },
    validation_data_loader: {
      batch_sampler: { type: 'bucket', batch_size: 64, shuffle: false, sorting_keys: ['tokens'], padding_noise: 0 },
    },
    trainer: {
      num_epochs: this.epochs,
      optimizer: { type: 'nadam', lr: this.learning_rate },
      learning_rate_scheduler: { type: 'hold_then_decay' },
      grad_norm: 1.0,
      validation_metric: ['+classification_f1'] + if this.arguments == null then [] else ['+argument_classification_f1'],
      checkpointer: { keep_most_recent_by_count: 1 },
      callbacks: ['epoch_line'],
      run_confidence_checks: false,
    },
    evaluate_on_test: true,
  },
}
