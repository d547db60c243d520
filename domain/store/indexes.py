"""What lists, due sets, snapshots and checkpoints hold, for a rebuild to compare with the logs."""

from collections.abc import Iterator
from typing import NamedTuple

from ..game import Game
from . import keys, snapshots
from .connection import Connection, Script
from .due import LANES
from .lists import game_at

_REMOVE = Script("remove_entry", flags="allow-oom", uses=["log"])


class IndexEntry(NamedTuple):
    """A member of one partition's list or due set."""

    partition: int
    scope: str | None  # Of a list; None in a due set.
    key: str
    member: bytes

    @property
    def text(self) -> str:
        return self.member.decode(errors="replace")

    @property
    def log_id(self) -> str | None:
        """None if it names no game or tournament that this partition could hold."""
        named = self.text if self.scope is None else game_at(self.text)
        fits = keys.ID.fullmatch(named) and keys.partition_of(named) == self.partition
        return named if fits else None


class Indexes:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def entries(self) -> Iterator[IndexEntry]:
        """One partition after another, so that those of one game come close together."""
        for partition in keys.PARTITIONS:
            for lane in LANES:
                yield from self._members(partition, None, keys.due(partition, lane))
            prefix = keys.game_list(partition, "")
            for key in self._redis.scan(f"{prefix}*"):
                yield from self._members(partition, key.removeprefix(prefix), key)

    def remove(self, entry: IndexEntry, version: int) -> bool:
        """Remove an entry, if the log that it names still has this length."""
        if entry.log_id is None:
            return bool(self._redis.call("ZREM", entry.key, entry.member))
        where = [entry.key, keys.log(entry.log_id)]
        return bool(self._redis.run(_REMOVE, where, entry.member, version))

    def clear_checkpoints(self, game_id: str) -> None:
        self._redis.call("UNLINK", keys.checkpoints(game_id))

    def set_snapshot(self, game_id: str, before_deal: Game | None) -> None:
        """No version check is needed: the snapshot of an earlier deal stays valid."""
        key = keys.snapshot(game_id)
        if before_deal is None:
            self._redis.call("DEL", key)
        elif (snapshot := snapshots.snapshot_of(before_deal)) != self._redis.call("GET", key):
            self._redis.call("SET", key, snapshot)

    def _members(self, partition: int, scope: str | None, key: str) -> Iterator[IndexEntry]:
        cursor = None
        while cursor != 0:
            cursor, page = self._redis.call("ZSCAN", key, cursor or 0, "COUNT", 500)
            yield from (IndexEntry(partition, scope, key, member) for member, _ in page)
