"""Reviews, each as compressed JSON, and the record of the games that wait for one."""

import zlib
from collections import defaultdict
from typing import NamedTuple

from . import keys
from .connection import Connection, Script
from .log_reader import LogReader

MAX_EVENTS = 10_000
"""Of a longer game, only this many are reviewed."""
DEFERRAL_MS_PER_EVENT = 60
FAILURE_KEPT_SECONDS = 30 * 24 * 60 * 60

_ADD = Script("add_review", uses=["log"])
_LEASE = Script("lease", flags="allow-oom")


class ReviewRequest(NamedTuple):
    game: str
    due_at: int
    accounts: set[str]  # Those who wait for it.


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
        self._redis.call("DEL", keys.review_tries(game_id))

    def count_try(self, game_id: str) -> int:
        """How many tries have begun since the last one that came to an end."""
        key = keys.review_tries(game_id)
        count: int = self._redis.call_all(
            [("HINCRBY", key, "begun", 1), ("EXPIRE", key, FAILURE_KEPT_SECONDS)]
        )[0]
        return count

    def put_failure(self, game_id: str, why: str) -> None:
        key = keys.review_tries(game_id)
        self._redis.call_all(
            [("HSET", key, "begun", 0, "failure", why), ("EXPIRE", key, FAILURE_KEPT_SECONDS)]
        )

    def failure(self, game_id: str) -> str | None:
        """Why the last review that was asked for could not be made."""
        why: bytes | None = self._redis.call("HGET", keys.review_tries(game_id), "failure")
        return None if why is None else why.decode()

    def request(self, game_id: str, account: str, events: int, now: int) -> None:
        """A short game goes ahead of longer ones that were asked for up to ten minutes before."""
        head_start = max(MAX_EVENTS - events, 0) * DEFERRAL_MS_PER_EVENT
        self._redis.call("SADD", keys.REVIEW_REQUESTS, f"{game_id} {account}")
        self._redis.call("ZADD", keys.REVIEWS_DUE, "NX", now - head_start, game_id)

    def is_pending(self, game_id: str) -> bool:
        return self._redis.call("ZSCORE", keys.REVIEWS_DUE, game_id) is not None

    def due_by(self, moment: int) -> list[ReviewRequest]:
        """The earliest first. A game whose askers are unknown counts as an account of its own."""
        found = self._redis.call(
            "ZRANGE", keys.REVIEWS_DUE, "-inf", moment, "BYSCORE", "WITHSCORES"
        )
        askers = self._askers() if found else {}
        return [
            ReviewRequest(game, int(at), askers.get(game, {game}))
            for game, at in zip(map(bytes.decode, found[::2]), found[1::2], strict=True)
        ]

    def lease(self, game_id: str, now: int, until: int) -> bool:
        """False if the game is not due, as when another job has it."""
        return bool(self._redis.run(_LEASE, [keys.REVIEWS_DUE], game_id, now, until))

    def put_off(self, game_id: str, until: int) -> None:
        self._redis.call("ZADD", keys.REVIEWS_DUE, "XX", until, game_id)

    def settle(self, game_id: str) -> None:
        if accounts := self._askers().get(game_id):
            self._redis.call(
                "SREM", keys.REVIEW_REQUESTS, *(f"{game_id} {each}" for each in accounts)
            )
        self._redis.call("ZREM", keys.REVIEWS_DUE, game_id)

    def _askers(self) -> dict[str, set[str]]:
        askers = defaultdict(set)
        for member in self._redis.call("SMEMBERS", keys.REVIEW_REQUESTS):
            game_id, account = member.decode().split()
            askers[game_id].add(account)
        return askers
