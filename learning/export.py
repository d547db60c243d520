"""Finished games as Parquet tables, with one row for each decision or for each deal."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from rommi.domain.game import Json
from rommi.domain.game.events import Entry

from .rows import DEALS, DECISIONS, deal_rows, decision_rows

ROWS_AT_ONCE = 4096


class _Writer:
    def __init__(self, file: BinaryIO, schema: pa.Schema) -> None:
        self.count = 0
        self._rows: list[Json] = []
        self._parquet = pq.ParquetWriter(file, schema, compression="zstd")

    def add(self, rows: Iterable[Json]) -> None:
        for row in rows:
            self.count += 1
            self._rows.append(row)
            if len(self._rows) == ROWS_AT_ONCE:
                self._flush()

    def close(self) -> None:
        with self._parquet:
            self._flush()

    def _flush(self) -> None:
        rows, self._rows = self._rows, []
        if rows:
            self._parquet.write_batch(pa.RecordBatch.from_pylist(rows, self._parquet.schema))


def write_parquet(
    logs: Iterable[Sequence[Entry]], file: BinaryIO, deals_file: BinaryIO | None = None
) -> tuple[int, int]:
    """Give the numbers of decisions and deals. One log and one batch are in memory at a time."""
    with ExitStack() as stack:
        decisions = stack.enter_context(closing(_Writer(file, DECISIONS)))
        deals = stack.enter_context(closing(_Writer(deals_file, DEALS))) if deals_file else None
        for record, log in enumerate(logs):
            played = list(deal_rows(record, log))
            decisions.add(decision_rows(record, log, played))
            if deals:
                deals.add(played)
    return decisions.count, deals.count if deals else 0
