"""The variants that packages have added, and the games that wait while a package is missing."""

import time
import zlib
from contextlib import suppress

from ..game import VARIANTS
from . import keys
from .connection import Connection, Script, WriteRefused
from .due import LANES, work_keys

STOCKTAKING_SECONDS = 30

_PARK = Script("park", flags="allow-oom")


class OutsideVariants:
    """A hash has each one's name, with when it was last found missing, or 0."""

    def __init__(self, connection: Connection) -> None:
        self._redis = connection
        self._installed = VARIANTS.outside  # So a broken package stops a process at its start.
        self._next_stocktaking = 0.0

    def names(self) -> list[str]:
        """All that have been used here, installed or not."""
        return sorted(name.decode() for name in self._redis.call("HKEYS", keys.OUTSIDE_VARIANTS))

    def add(self, name: str) -> None:
        if name not in VARIANTS.built_in:
            self._redis.call("HSETNX", keys.OUTSIDE_VARIANTS, name, 0)

    def take_stock(self, now: int) -> None:
        """Now and then, wake the games of installed variants, and note the others as missing."""
        if time.monotonic() < self._next_stocktaking:
            return
        with suppress(WriteRefused):
            for name in self._installed:
                self.add(name)
                self._wake(name, now)
            for name in self.names() - self._installed.keys():
                self.note_missing(name, now)
            self._next_stocktaking = time.monotonic() + STOCKTAKING_SECONDS

    def note_missing(self, name: str, now: int) -> None:
        self._redis.call("HSET", keys.OUTSIDE_VARIANTS, name, now)

    def missing_until(self, name: str) -> int:
        return (
            0
            if name in VARIANTS.built_in
            else int(self._redis.call("HGET", keys.OUTSIDE_VARIANTS, name) or 0)
        )

    def park(self, game_id: str, name: str) -> None:
        """The game is not due again until a process has its variant."""
        self._redis.run(_PARK, work_keys(game_id), game_id, _parked_at(name))

    def _wake(self, name: str, now: int) -> None:
        at = _parked_at(name)
        sets = [keys.due(partition, lane) for partition in keys.PARTITIONS for lane in LANES]
        shares = self._redis.call_all([("ZRANGE", key, at, at, "BYSCORE") for key in sets])
        for key, share in zip(sets, shares, strict=True):
            for game_id in share:
                self._redis.call("ZADD", key, "XX", "LT", now, game_id)


def _parked_at(name: str) -> int:
    """A time that never comes, and by which a variant's games are found in the due sets."""
    return 2**50 + zlib.crc32(name.encode())
