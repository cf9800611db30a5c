"""The table of events as a pandas DataFrame."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from event_toolkit.documents import Document
from event_toolkit.postprocessing import postprocess
from event_toolkit.tables.event_table import event_table

if TYPE_CHECKING:
    from pandas import DataFrame


def to_dataframe(documents: Iterable[Document], merge: bool = False, statuses: Collection[str] = ()) -> "DataFrame":
    """The table that `predict` writes as CSV or XLSX. `merge` and `statuses` are its `--merge` and `--status`."""
    from pandas import DataFrame

    with event_table(postprocess(document, merge, statuses) for document in documents) as table:
        return DataFrame(table.rows(), columns=table.header)
