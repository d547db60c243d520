"""Redis's side of the archive: which games are yet to move, which have, and to which archive.

A game that has moved leaves a marker under its log's key. So its id stays taken, and it is known
to exist while the archive is away.
"""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from ..game.events import UNPLAYED_ENDS
from . import keys
from .connection import Argument, Connection, Script
from .due import LEASE_MS, work_keys

GAMES_PER_PARTITION = 4

_TAKE = Script("take_transfers", flags="allow-oom")
_ADD = Script("add_transfer", flags="allow-oom", uses=["log"])
_FINISH = Script("finish_transfer", flags="allow-oom", uses=["log", "work"])
_ADD_MARKER = Script("add_marker")
_NOTE = Script("note_archive", flags="allow-oom")


class Marker(NamedTuple):
    """Stored as the version alone, which Redis keeps as a number, or with a `-` after it."""

    version: int
    was_unplayed: bool  # What the lobby has to know of a rematch or a match.

    @classmethod
    def of(cls, version: int, end_reason: str | None) -> "Marker":
        return cls(version, end_reason in UNPLAYED_ENDS)

    @classmethod
    def parse(cls, stored: bytes) -> "Marker":
        return cls(int(stored.rstrip(b"-")), stored.endswith(b"-"))

    def __str__(self) -> str:
        return f"{self.version}{'-' * self.was_unplayed}"


class Pairing(NamedTuple):
    archive: str | None  # Its id.
    latest: str | None  # The game that moved last.


class Archiving:
    """A pending transfer is a game's id, scored by when it was packed, or by 0 if not known."""

    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def pending(self) -> int:
        return sum(self._redis.call_all([("ZCARD", key) for key in _all_pending()]))

    def any_due(self, ended_by: int) -> bool:
        query = "-inf", ended_by, "BYSCORE", "LIMIT", 0, 1
        return any(self._redis.call_all([("ZRANGE", key, *query) for key in _all_pending()]))

    def take(self, ended_by: int) -> list[str]:
        """Lease some of the games that ended by then. One that does not move is due again."""
        where, lease_end = [[key] for key in _all_pending()], ended_by + LEASE_MS
        shares = self._redis.run_all(_TAKE, where, ended_by, lease_end, GAMES_PER_PARTITION)
        return [game_id.decode() for share in shares for game_id in share]

    def put_off(self, game_id: str, as_if_ended_at: int) -> None:
        self._redis.call("ZADD", _pending(game_id), "XX", as_if_ended_at, game_id)

    def cancel(self, game_id: str) -> None:
        self._redis.call("ZREM", _pending(game_id), game_id)

    def finish(self, markers: Mapping[str, Marker], reviewed: Container[str]) -> int:
        """Put markers in place of these games, which the archive has. Returns how many left.

        `reviewed` names those whose review it has too.
        """
        runs: list[tuple[list[str], list[Argument]]] = []
        for game_id, marker in markers.items():
            where = [keys.log(game_id), keys.snapshot(game_id), keys.checkpoints(game_id)]
            where += [keys.review(game_id), _pending(game_id), *work_keys(game_id)]
            runs.append((where, [game_id, marker.version, str(marker), int(game_id in reviewed)]))
        return sum(self._redis.run_each(_FINISH, runs))

    def add(self, game_ids: Iterable[str]) -> None:
        """Record a transfer for those of these games that have something to move."""
        runs = [([keys.log(each), keys.review(each), _pending(each)], [each]) for each in game_ids]
        self._redis.run_each(_ADD, runs)

    def pairing(self) -> Pairing:
        stored = self._redis.call("HMGET", keys.ARCHIVE, "id", "latest")
        return Pairing(*(value and value.decode() for value in stored))

    def pair(self, archive_id: str) -> str:
        """Returns the id of the store's archive, which is an earlier one if it had one."""
        return self._note("id", archive_id, "HSETNX")

    def note_latest(self, game_id: str) -> None:
        self._note("latest", game_id, "HSET")

    def unpair(self) -> None:
        self._redis.call("HDEL", keys.ARCHIVE, "id", "latest")

    def add_markers(self, markers: Mapping[str, Marker]) -> None:
        """A game that has a packed log or a marker keeps it."""
        runs = [([keys.log(game_id)], [str(marker)]) for game_id, marker in markers.items()]
        self._redis.run_each(_ADD_MARKER, runs)

    def remove_markers(self, game_ids: Iterable[str]) -> int:
        return sum(self._redis.call("DEL", keys.log(game_id)) for game_id in game_ids)

    def _note(self, field: str, value: str, command: str) -> str:
        return str(self._redis.run(_NOTE, [keys.ARCHIVE], command, field, value).decode())


def _pending(game_id: str) -> str:
    return keys.transfers(keys.partition_of(game_id))


def _all_pending() -> list[str]:
    return [keys.transfers(partition) for partition in keys.PARTITIONS]
