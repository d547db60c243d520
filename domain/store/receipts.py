"""What each request with an idempotency key did. A retry's reply is rebuilt from that and the log.

A key of its own would take 200 bytes, so a game's receipts share hashes, which Redis stores
compactly up to 128 fields. The first 100 events have one bucket, and then comes a level of 1, 2, 4
and so on for each doubling of the log. A lookup reads one bucket of each level.

Version 0.1.0 gave each receipt a key. Those are still read, until they expire.
"""

from collections.abc import Iterator
from struct import Struct
from typing import NamedTuple, Self

from . import keys
from .connection import Connection

RECEIPT_SECONDS = 25 * 60 * 60
EVENTS_IN_A_BUCKET = 100
FIELD_DIGITS = 16

_VALUE = Struct(">I8sIH")  # append.lua reads the first four bytes.


class Receipt(NamedTuple):
    request: str  # A hash of the caller and the key, in hex.
    body: str  # A hash too.
    first_seq: int
    last_seq: int
    expires_at: int  # In seconds.

    @property
    def field(self) -> bytes:
        return bytes.fromhex(self.request[:FIELD_DIGITS])

    def packed(self) -> bytes:
        more_events = self.last_seq - self.first_seq
        return _VALUE.pack(self.expires_at, bytes.fromhex(self.body), self.first_seq, more_events)

    @classmethod
    def unpacked(cls, request: str, value: bytes) -> Self:
        expires_at, body, first_seq, more_events = _VALUE.unpack(value)
        return cls(request, body.hex(), first_seq, first_seq + more_events, expires_at)


def buckets(game_id: str, request: str, seq: int) -> list[str]:
    """Where this request's receipt can be, in a log up to `seq`. One for `seq` goes in the last."""
    number, levels = int(request[:FIELD_DIGITS], 16), (seq // EVENTS_IN_A_BUCKET).bit_length()
    indexes = [(1 << level) + number % (1 << level) for level in range(levels)]
    return [keys.receipts(game_id, index) for index in (0, *indexes)]


class Receipts:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def find(self, game_id: str, version: int, request: str, now: int) -> Receipt | None:
        field = bytes.fromhex(request[:FIELD_DIGITS])
        lookups = [("HGET", bucket, field) for bucket in buckets(game_id, request, version)]
        old, *values = self._redis.call_all([("GET", keys.old_receipt(game_id, request)), *lookups])
        if old:
            body, first, last = old.decode().split()
            return Receipt(request, body, int(first), int(last), expires_at=0)
        found = (Receipt.unpacked(request, value) for value in values if value)
        return next((each for each in found if each.expires_at > now // 1000), None)

    def add(self, game_id: str, receipt: Receipt) -> bool:
        """For a restore. False if there is one for that request already."""
        bucket = buckets(game_id, receipt.request, receipt.first_seq)[-1]
        add = "HSETNX", bucket, receipt.field, receipt.packed()
        expire = [("EXPIREAT", bucket, receipt.expires_at, when) for when in ("NX", "GT")]
        return bool(self._redis.call_all([add, *expire])[0])

    def in_buckets(self) -> Iterator[tuple[str, Receipt]]:
        """Each with its game's id. Some may have expired."""
        for bucket in self._redis.scan("rommi:{*}:receipts:*"):
            for field, value in self._redis.call("HGETALL", bucket).items():
                yield bucket.split(":")[-2], Receipt.unpacked(field.hex(), value)
