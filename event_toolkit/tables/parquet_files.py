"""Parquet tables of articles."""

from collections.abc import Iterator

import msgspec

from event_toolkit.errors import InputError
from event_toolkit.formats import FORMATS, Source
from event_toolkit.formats.files import open_bytes
from event_toolkit.tables.articles import Row, TableFormat


@FORMATS.register("parquet")
class Parquet(TableFormat):
    suffixes = (".parquet",)

    def tables(self, source: Source) -> Iterator[Iterator[Row | InputError]]:
        yield self._rows(source.path)

    def _rows(self, path: str) -> Iterator[Row]:
        import pyarrow
        import pyarrow.parquet

        try:
            with open_bytes(path) as file:
                # With a buffer, a row group is read a page at a time.
                table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
                yield Row(path, table.schema_arrow.names)
                number = 0
                for batch in table.iter_batches(batch_size=256, use_threads=False):
                    for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                        number += 1
                        yield Row(f"{path}, row {number}", msgspec.to_builtins(cells, enc_hook=str))
        except (pyarrow.ArrowException, OSError, EOFError, UnicodeError) as error:
            raise InputError(f"{path}: not a whole Parquet table ({error}).") from error
