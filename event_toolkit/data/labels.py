"""What the vocabulary records of the gold, from which the heads take their sizes."""

from allennlp.data import Vocabulary

from event_toolkit.documents import STATUSES as KNOWN_STATUSES
from event_toolkit.text.examples import Example

TYPES = "event_labels"
ROLES = "role_labels"
STATUSES = "status_labels"
#: "TYPE\tROLE" for each role that a type has, and "TYPE\t" for the type itself.
TYPE_ROLES = "type_role_labels"
#: The widths that spans have, in tokens.
TRIGGER_WIDTHS = "trigger_width_labels"
ARGUMENT_WIDTHS = "argument_width_labels"

Counter = dict[str, dict[str, int]]


def count_labels(example: Example, counter: Counter) -> None:
    """Add an example's gold to the counts that a vocabulary is made from."""
    for first, last, trigger, _ in example.spans:
        counter[TYPES][trigger.type] += 1
        counter[TYPE_ROLES][f"{trigger.type}\t"] += 1
        counter[TRIGGER_WIDTHS][str(last - first + 1)] += 1
        for event, placed in zip(example.events[trigger], example.arguments[trigger], strict=True):
            if event.status in KNOWN_STATUSES:
                counter[STATUSES][event.status] += 1
            for argument in placed:
                counter[ROLES][argument.role] += 1
                counter[TYPE_ROLES][f"{trigger.type}\t{argument.role}"] += 1
                counter[ARGUMENT_WIDTHS][str(argument.last - argument.first + 1)] += 1


def labels_of(vocab: Vocabulary, namespace: str) -> list[str]:
    """The labels in the order of their ids."""
    ids = vocab.get_token_to_index_vocabulary(namespace)
    return sorted(ids, key=ids.__getitem__)


def roles_by_type(vocab: Vocabulary) -> list[list[str]]:
    """For each type id, the roles that it had in training. A type from a format 1 archive takes every role."""
    pairs, roles = vocab.get_token_to_index_vocabulary(TYPE_ROLES), labels_of(vocab, ROLES)
    return [
        [role for role in roles if f"{type}\t{role}" in pairs or f"{type}\t" not in pairs]
        for type in labels_of(vocab, TYPES)
    ]


def widest(vocab: Vocabulary, namespace: str, at_least: int, at_most: int) -> int:
    """The width of the widest span in training, within those bounds."""
    return max([at_least, *(width for width in map(int, labels_of(vocab, namespace)) if width <= at_most)])
