"""What a model asks of its heads."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from allennlp.common import Registrable
from allennlp.data import Vocabulary

from event_toolkit.data.labels import TYPES, labels_of
from event_toolkit.text.decoding import ArgumentDecoder, TriggerDecoder
from event_toolkit.text.examples import Example
from event_toolkit.text.tags import tag_ids, tags_of

Tensors = dict[str, torch.Tensor]


@dataclass
class Gold:
    """A batch's answers. mask: (batch, tokens)."""

    mask: torch.Tensor
    examples: Sequence[Example]

    def tags(self, type_ids: dict[str, int]) -> torch.Tensor:
        """(batch, tokens): the ids of the BIO tags, as `text.tags` numbers them."""
        tags = torch.zeros_like(self.mask, dtype=torch.long)
        for row, example in enumerate(self.examples):
            if example.spans:
                tags[row, : len(example.segment.tokens)] = torch.tensor(tag_ids(tags_of(example), type_ids))
        return tags

    def weights(self) -> torch.Tensor:
        """(batch,): what each sentence's loss is multiplied by."""
        return torch.tensor([example.weight for example in self.examples], device=self.mask.device)

    def labelled(self, types: Sequence[str]) -> torch.Tensor:
        """(batch, types): whether each sentence was labelled for each type."""
        labelled = torch.ones(len(self.examples), len(types), dtype=torch.bool)
        for row, example in enumerate(self.examples):
            if (own := example.document.labelled_types) is not None:
                labelled[row] = torch.tensor([type in own for type in types])
        return labelled.to(self.mask.device)


class Head(torch.nn.Module, Registrable):
    """Finds triggers. It is constructed with `vocab` and `input_dim`. Only its loss ever sees the gold."""

    default_implementation = "softmax"

    #: Whether the loss heeds weights, soft targets and partly labelled text. If not, training refuses them.
    takes_sources = False
    #: The widest trigger that it can find, in tokens, if there is a limit.
    max_width: int | None = None

    def __init__(self, vocab: Vocabulary) -> None:
        super().__init__()
        self.types = labels_of(vocab, TYPES)
        self.type_ids = {type: id for id, type in enumerate(self.types)}

    def forward(self, encoded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, input_dim) to scores, (batch, tokens, ...), which `loss` and `probabilities` take."""
        raise NotImplementedError

    def loss(self, scores: torch.Tensor, gold: Gold) -> torch.Tensor:
        """The batch's loss, as a mean over its tokens."""
        raise NotImplementedError

    def probabilities(self, scores: torch.Tensor) -> torch.Tensor:
        """(batch, tokens, ...): what the decoder reads."""
        raise NotImplementedError

    def decoder(self) -> TriggerDecoder:
        """The decoder of this head's probabilities."""
        raise NotImplementedError


class ArgumentHead(torch.nn.Module, Registrable):
    """Finds the arguments of given triggers. It is constructed with `vocab` and `input_dim`.

    It learns from the gold triggers, and predicts from the model's own.
    """

    default_implementation = "spans"

    #: The widest argument that it can find, in tokens, if there is a limit.
    max_width: int | None = None

    def outputs(self, states: torch.Tensor, mask: torch.Tensor, triggers: torch.Tensor) -> Tensors:
        """What the decoder reads, by name, each (triggers, tokens, ...).

        states: (triggers, tokens, input_dim), each trigger's encoded sentence. mask: (triggers, tokens).
        triggers: (triggers, 3), each one's first token, last token and type id.
        """
        raise NotImplementedError

    def loss(self, encoded: torch.Tensor, gold: Gold) -> torch.Tensor:
        """The batch's loss, as a mean over its tokens. encoded: (batch, tokens, input_dim)."""
        raise NotImplementedError

    def decoder(self) -> ArgumentDecoder:
        """The decoder of this head's outputs."""
        raise NotImplementedError
