"""Reviews, each as compressed JSON, and the record of the games that wait for one."""

import zlib

from . import keys
from .connection import Connection, Script
from .log_reader import LogReader

MAX_EVENTS = 10_000
"""Of a longer game, only this many are reviewed."""
DEFERRAL_MS_PER_EVENT = 60

_ADD = Script("add_review", uses=["log"])
_LEASE = Script("lease", flags="allow-oom")


class Reviews:
    def __init__(self, connection: Connection, log: LogReader) -> None:
        self._redis, self._log = connection, log

    def get(self, game_id: str) -> bytes | None:
        """Redis comes first, since a review leaves it only when the archive has it."""
        stored = self.unarchived(game_id)
        if stored is None and self._log.archive and self._log.is_archived(game_id):
            stored = self._log.archive.review(game_id)
        return stored and zlib.decompress(stored)

    def unarchived(self, game_id: str) -> bytes | None:
        """Compressed, as it is stored."""
        stored: bytes | None = self._redis.call("GET", keys.review(game_id))
        return stored

    def put(self, game_id: str, review: bytes) -> None:
        """The first one stays."""
        transfers = keys.transfers(keys.partition_of(game_id))
        where = [keys.log(game_id), keys.review(game_id), transfers]
        self._redis.run(_ADD, where, game_id, zlib.compress(review, 9))

    def request(self, game_id: str, events: int, now: int) -> None:
        """A short game goes ahead of longer ones that were asked for up to ten minutes before."""
        head_start = max(MAX_EVENTS - events, 0) * DEFERRAL_MS_PER_EVENT
        self._redis.call("ZADD", keys.REVIEWS_DUE, "NX", now - head_start, game_id)

    def is_pending(self, game_id: str) -> bool:
        return self._redis.call("ZSCORE", keys.REVIEWS_DUE, game_id) is not None

    def due(self, now: int, most: int) -> list[str]:
        query = "-inf", now, "BYSCORE", "LIMIT", 0, most
        return [game.decode() for game in self._redis.call("ZRANGE", keys.REVIEWS_DUE, *query)]

    def lease(self, game_id: str, now: int, until: int) -> bool:
        """False if the game is not due, as when another job has it."""
        return bool(self._redis.run(_LEASE, [keys.REVIEWS_DUE], game_id, now, until))

    def put_off(self, game_id: str, until: int) -> None:
        self._redis.call("ZADD", keys.REVIEWS_DUE, "XX", until, game_id)

    def settle(self, game_id: str) -> None:
        self._redis.call("ZREM", keys.REVIEWS_DUE, game_id)
