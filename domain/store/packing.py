"""A finished log as compressed bytes. Nothing here knows where they are kept.

A packed log is a sequence of blocks, each of `BLOCK` events but for the last, so that a reader
inflates only the blocks that it needs. A block is `LAST_SEQ:` and zlib of a MessagePack array of
rows, with each time as the difference from the one before.

A log that is a single block may have any length. Backups use that form, and so did version 0.1.0.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgpack  # type: ignore[import-untyped]

from ..batches import batches
from ..game.events import Entry
from .codec import Row, pack, row_from

BLOCK = 1000
INFLATE_AT_ONCE = 16 * 1024

# The rules allow a log of about 20 MB, and an event of about 60 kB.
MAX_LOG_BYTES = 64 * 2**20
MAX_ROW_BYTES = 2 * 2**20


def blocks_of(rows: Iterable[Row]) -> Iterator[bytes]:
    seq = 0
    for batch in batches(rows, BLOCK):
        seq += len(batch)
        yield block_of(batch, len(batch), seq)


def block_of(rows: Iterable[Row], count: int, last_seq: int) -> bytes:
    deflater, previous = zlib.compressobj(9), 0
    block = bytearray(b"%d:" % last_seq)
    block += deflater.compress(msgpack.Packer().pack_array_header(count))
    for form, code, at, *fields in rows:
        block += deflater.compress(pack([form, code, at - previous, *fields]))
        previous = at
    return bytes(block + deflater.flush())


def packed_log(entries: Sequence[Entry]) -> bytes:
    """A whole log as a single block."""
    return block_of(map(row_from, entries), len(entries), len(entries))


def rows_in(block: bytes) -> Iterator[Row]:
    """The block is inflated as its rows are taken, so a long one needs no more memory."""
    unpacker, at = _unpacker(inflated := _Inflated(block)), 0
    for _ in range(unpacker.read_array_header()):
        row = unpacker.unpack()
        at = row[2] = at + row[2]
        yield row
    if unpacker.read_bytes(1) or not inflated.is_whole:
        raise ValueError("it does not end with its last event")


def check_size(block: bytes) -> None:
    """Refuse a block from outside that inflates to more than any game, without decoding it."""
    inflated, size = _Inflated(block), 0
    while content := inflated.read(INFLATE_AT_ONCE):
        if (size := size + len(content)) > MAX_LOG_BYTES:
            raise ValueError(f"it inflates to over {MAX_LOG_BYTES // 2**20} MiB")
    unpacker = _unpacker(_Inflated(block))
    for _ in range(unpacker.read_array_header()):
        start = unpacker.tell()
        unpacker.skip()
        if unpacker.tell() - start > MAX_ROW_BYTES:
            raise ValueError(f"an event inflates to over {MAX_ROW_BYTES // 2**20} MiB")


class _Inflated:
    """A block's content, as a file for the unpacker to read."""

    def __init__(self, block: bytes) -> None:
        self._inflater = zlib.decompressobj()
        self._unread = memoryview(block)[block.index(b":") + 1 :]

    @property
    def is_whole(self) -> bool:
        return self._inflater.eof

    def read(self, size: int) -> bytes:
        while self._unread and not self._inflater.eof:
            offered = self._unread[:INFLATE_AT_ONCE]
            content = self._inflater.decompress(offered, size)
            self._unread = self._unread[len(offered) - len(self._inflater.unconsumed_tail) :]
            if content:
                return content
        return b""


def _unpacker(inflated: _Inflated) -> Any:
    """msgspec, which the codec uses, cannot read part of a value."""
    return msgpack.Unpacker(inflated, read_size=INFLATE_AT_ONCE)
