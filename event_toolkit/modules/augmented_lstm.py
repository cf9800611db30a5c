"""AllenNLP's `augmented_lstm` encoders, made to report their sizes, which its own fail to do."""

from typing import Any

from allennlp.modules import Seq2SeqEncoder, Seq2VecEncoder
from allennlp.modules.seq2seq_encoders import AugmentedLstmSeq2SeqEncoder
from allennlp.modules.seq2vec_encoders import AugmentedLstmSeq2VecEncoder


class _Sizes:
    _module: Any

    def get_input_dim(self) -> int:
        return self._module.embed_dim

    def get_output_dim(self) -> int:
        return self._module.lstm_dim


@Seq2SeqEncoder.register("augmented_lstm", exist_ok=True)
class SizedSeq2SeqEncoder(_Sizes, AugmentedLstmSeq2SeqEncoder):
    pass


@Seq2VecEncoder.register("augmented_lstm", exist_ok=True)
class SizedSeq2VecEncoder(_Sizes, AugmentedLstmSeq2VecEncoder):
    pass
