"""The log of a finished game, compressed into one value."""

import zlib
from collections.abc import Iterable

from ..game.events import Entry
from .codec import Row, pack, row_from, unpack


def packed_log(entries: Iterable[Entry]) -> bytes:
    """A whole log as one value: `LENGTH:`, then its rows, deflated, with times as differences."""
    rows = [row_from(entry) for entry in entries]
    previous = 0
    for row in rows:
        row[2], previous = row[2] - previous, row[2]
    return b"%d:" % len(rows) + zlib.compress(pack(rows), 9)


def unpacked_log(value: bytes) -> list[Row]:
    rows: list[Row] = unpack(zlib.decompress(value.partition(b":")[2]))
    at = 0
    for row in rows:
        at = row[2] = at + row[2]
    return rows
