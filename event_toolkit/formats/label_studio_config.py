"""The labelling config of a Label Studio project, for the types and roles of some documents."""

from collections import Counter
from collections.abc import Iterable
from typing import TextIO

from lxml import etree
from lxml.builder import E

from event_toolkit.documents import STATUSES, Document
from event_toolkit.errors import InputError
from event_toolkit.formats.base import FORMATS, Format

# The names of the text and of the controls, which tasks and exports refer to.
TEXT, TRIGGER, ARGUMENT, STATUS = "text", "event_trigger", "event_argument", "event_status"


@FORMATS.register("label-studio-config")
class LabelStudioConfig(Format):
    def write(self, documents: Iterable[Document], file: TextIO) -> Counter[str]:
        types: set[str] = set()
        roles: set[str] = set()
        for document in documents:
            types.update(document.labelled_types or (), (event.type for event in document.events))
            roles.update(argument.role for event in document.events for argument in event.arguments)
        if not types:
            raise InputError("A labelling config needs event types. Give it documents with an example of each type.")
        try:
            file.write(etree.tostring(_view(sorted(types), sorted(roles)), encoding="unicode", pretty_print=True))
        except ValueError as error:
            raise InputError(f"A type or role cannot be written in a labelling config: {error}.") from error
        return Counter()


def _view(types: list[str], roles: list[str]) -> etree._Element:
    arguments = _labels("Arguments: link each to its trigger with a relation", ARGUMENT, roles) if roles else []
    # Unlike Choices, a Taxonomy keeps its region's offsets in JSON-MIN.
    status = E.Taxonomy(
        *(E.Choice(value=status) for status in STATUSES), name=STATUS, toName=TEXT, perRegion="true", maxUsages="1"
    )
    return E.View(
        *_labels("Triggers", TRIGGER, types),
        *arguments,
        E.Text(name=TEXT, value=f"${TEXT}", granularity="symbol"),
        E.View(E.Header(value="Status"), status, visibleWhen="region-selected", whenTagName=TRIGGER),
    )


def _labels(heading: str, control: str, labels: list[str]) -> list[etree._Element]:
    return [E.Header(value=heading), E.Labels(*(E.Label(value=label) for label in labels), name=control, toName=TEXT)]
