"""Tables of articles in, and tables of events out. Importing a module registers its format."""

from event_toolkit.tables import csv_files, parquet_files, text_folders, xlsx_files  # noqa: F401
from event_toolkit.tables.frames import to_dataframe
from event_toolkit.tables.text_columns import TextColumns

__all__ = ["TextColumns", "to_dataframe"]
