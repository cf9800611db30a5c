"""The model: embedders, encoders, a head for triggers and, if wanted, heads for arguments and status."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import torch
from allennlp.common import Lazy
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder, TextFieldEmbedder
from overrides import overrides

from event_toolkit.data.labels import ROLES, STATUSES, roles_by_type
from event_toolkit.documents import STATUSES as KNOWN_STATUSES
from event_toolkit.documents import Trigger
from event_toolkit.errors import InputError
from event_toolkit.models.event_metric import EventMetric
from event_toolkit.modules.adversary import worst_direction
from event_toolkit.modules.base_encoder import BaseEncoder
from event_toolkit.modules.encoders.chain import EncoderChain
from event_toolkit.modules.errata import Errata
from event_toolkit.modules.heads.head import ArgumentHead, Gold, Head, Tensors
from event_toolkit.modules.heads.status_head import StatusHead
from event_toolkit.modules.learner import Learner
from event_toolkit.modules.weights import inherit, weights_for
from event_toolkit.text.decoding import EventDecoder
from event_toolkit.text.examples import Example
from event_toolkit.text.features import MASK, Arrays
from event_toolkit.text.features.featuriser import nested
from event_toolkit.text.features.lexical import BASE_FEATURES

ARCHIVE_FORMAT = 2


@Model.register("event_detector")
class EventDetector(Model):
    """Each encoder and each head is told the size of its input.

    base: a pretrained encoder that comes before `encoders`. The embedder's vectors are added to its own.
    arguments, status: heads that are built only if the training data has such labels.
    adversarial: how far training moves each sentence's vectors in the direction that most harms its triggers.
    errata: corrects the spans of words that disagreed with the gold in training.
    consistent_types: gives a trigger word one type throughout a document.
    pretrained_file: the archive of an event detector to start from.
    """

    default_predictor = "events"

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        encoders: list[Lazy[Seq2SeqEncoder]],
        head: Lazy[Head],
        base: BaseEncoder | None = None,
        arguments: Lazy[ArgumentHead] | None = None,
        status: Lazy[StatusHead] | None = None,
        dropout: float = 0.0,
        adversarial: float = 0.0,
        errata: bool = False,
        consistent_types: bool = False,
        pretrained_file: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder, self.base = embedder, base
        if base and embedder.get_output_dim():
            # It starts at zero, so that the base first sees the inputs that it was trained on.
            self.into_base = torch.nn.Linear(embedder.get_output_dim(), base.size, bias=False)
            torch.nn.init.zeros_(self.into_base.weight)
        self.encoder = EncoderChain(base.size if base else embedder.get_output_dim(), encoders, dropout)
        self.dropout = InputVariationalDropout(dropout)
        sizes: dict[str, Any] = {"vocab": vocab, "input_dim": self.encoder.get_output_dim()}
        self.head = head.construct(**sizes)
        self.arguments = arguments.construct(**sizes) if arguments and vocab.get_vocab_size(ROLES) else None
        self.status = status.construct(**sizes) if status and vocab.get_vocab_size(STATUSES) else None
        self.finds_arguments, self._finds_statuses = arguments is not None, status is not None
        self._roles = dict(zip(self.head.types, roles_by_type(vocab), strict=True))
        self.errata = Errata() if errata else None
        self._adversarial, self._consistent_types = adversarial, consistent_types
        self._metric = EventMetric()
        self._is_loaded = False
        self._inherited = None
        if pretrained_file:
            self._inherited = weights_for(vocab, pretrained_file)
            inherit(self, self._inherited, pretrained_file)

    def unknown_labels(self, example: Example, trigger: Trigger) -> set[str]:
        """The type, roles and statuses of a gold trigger that this model's heads have no place for."""
        if trigger.type not in self._roles:
            return {trigger.type}
        roles = {each.role for event in example.arguments[trigger] for each in event if self.finds_arguments}
        statuses = {event.status for event in example.events[trigger] if self._finds_statuses} & set(KNOWN_STATUSES)
        unknown = {f"{role} of {trigger.type}" for role in roles.difference(self._roles[trigger.type])}
        return unknown | set(map(str, statuses.difference(self.status.statuses if self.status else ())))

    def learn_from(self, examples: Sequence[Example]) -> None:
        """Let each part count what it needs. Trained weights are then put back, so only new labels keep priors."""
        trained = self._inherited or (deepcopy(self.state_dict()) if self._is_loaded else {})
        for module in self.modules():
            if isinstance(module, Learner):
                module.learn_from(examples)
        inherit(self, trained, "The trained model")
        self._inherited = None

    def outputs(self, stage: str, inputs: Tensors) -> Tensors:
        """One stage of the network, as prediction runs it and export traces it. `EventDecoder` gives the shapes."""
        mask = inputs[MASK]
        if stage == "arguments" and self.arguments:
            return self.arguments.outputs(inputs["states"], mask, inputs["triggers"])
        encoded = self._encode(self._embed(nested(inputs)), mask)
        return self._first_outputs(encoded, self.head(encoded, mask))

    def network(self, stage: str, inputs: Arrays) -> Arrays:
        """`outputs` on numpy arrays."""
        device = next(self.parameters()).device
        tensors = {name: torch.as_tensor(array, device=device) for name, array in inputs.items()}
        with torch.inference_mode():
            return _arrays(self.outputs(stage, tensors))

    def decoder(self) -> EventDecoder:
        """The decoder of this model's outputs."""
        return EventDecoder(
            self.head.types,
            self.head.decoder(),
            self.arguments.decoder() if self.arguments else None,
            self.status.statuses if self.status else [],
            self.errata.entries if self.errata else {},
            self._consistent_types,
        )

    @overrides(check_signature=False)
    def forward(
        self, tokens: TextFieldTensors, metadata: list[dict[str, Any]], tags: torch.Tensor | None = None
    ) -> dict[str, Any]:
        """The "loss" of a batch of the reader `events` and, outside training, each sentence's "triggers".

        The heads learn from the examples in `metadata`, which hold what `tags` cannot.
        """
        examples: list[Example] = [each["example"] for each in metadata]
        embedded = self._embed(tokens)
        lengths = torch.tensor([len(example.segment.tokens) for example in examples], device=embedded.device)
        gold = Gold(torch.arange(embedded.size(1), device=embedded.device) < lengths[:, None], examples)
        if self.training and self._adversarial:
            embedded = embedded + self._adversarial * worst_direction(embedded, partial(self._trigger_loss, gold))
        encoded = self._encode(embedded, gold.mask)
        scores = self.head(encoded, gold.mask)
        losses = [head.loss(encoded, gold) for head in (self.arguments, self.status) if head]
        output: dict[str, Any] = {"loss": sum(losses, self.head.loss(scores, gold))}
        if not self.training:
            outputs, segments = _arrays(self._first_outputs(encoded, scores)), [each.segment for each in examples]
            output["triggers"] = self.decoder().find(self.network, outputs, gold.mask.cpu().numpy(), segments)
            self._metric(output["triggers"], examples)
        return output

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if not reset:  # a document's sentences are spread over the batches
            return {}
        metrics = self._metric.metrics(self.decoder())
        self._metric.reset()
        return metrics

    @overrides
    def get_extra_state(self) -> Any:
        return {"format": ARCHIVE_FORMAT}

    @overrides
    def set_extra_state(self, state: Any) -> None:
        if state["format"] > ARCHIVE_FORMAT:
            raise InputError(f"This model has format {state['format']}, from a later release. Upgrade event_toolkit.")
        self._is_loaded = True

    def _embed(self, inputs: TextFieldTensors) -> torch.Tensor:
        if self.base is None:
            return self.embedder(inputs)
        own = {name: arguments for name, arguments in inputs.items() if name not in BASE_FEATURES}
        return self.base.embed(inputs) + self.into_base(self.embedder(own)) if own else self.base.embed(inputs)

    def _encode(self, embedded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        encoded = self.encoder(self.base(embedded, mask) if self.base else embedded, mask)
        return self.dropout(encoded) if self.training else encoded

    def _trigger_loss(self, gold: Gold, embedded: torch.Tensor) -> torch.Tensor:
        return self.head.loss(self.head(self._encode(embedded, gold.mask), gold.mask), gold)

    def _first_outputs(self, encoded: torch.Tensor, scores: torch.Tensor) -> Tensors:
        outputs = {"triggers": self.head.probabilities(scores)}
        if self.status:
            outputs["statuses"] = self.status(encoded)
        if self.arguments:
            outputs["states"] = encoded
        return outputs


def _arrays(tensors: Tensors) -> Arrays:
    return {name: tensor.detach().float().cpu().numpy() for name, tensor in tensors.items()}
