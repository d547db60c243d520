"""Finding players by the beginning of their name.

The index is a sorted set per partition, ordered by its entries' text: `KEY ID`, for each search key
of a name. The scripts that change a player's name or status change it in the same step.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..batches import batches
from ..look_alikes import search_keys
from ..pacing import pause
from . import keys
from .connection import Connection, Script
from .players import Players, Profile, search_words

MAX_PAGE = 100

_INDEX = Script("index_name", uses=["names"])
_ABOVE_ALL_TEXT = b"\xff"


class Found(NamedTuple):
    profiles: list[Profile]
    last_entry: bytes | None  # If there are more.


class NameIndex:
    def __init__(self, connection: Connection, players: Players) -> None:
        self._redis, self._players = connection, players

    def search(self, text: str, limit: int, *, tag: str = "", beyond: bytes = b"") -> Found:
        """With a `tag`, the text is a whole name. A page may be short, since a player can match
        by several keys, and is given for the first alone."""
        limit = min(limit, MAX_PAGE)
        starts = tuple((f"{key} {tag}" if tag else key).encode() for key in search_keys(text))
        entries = sorted(
            {each for start in starts for each in self._read(start, beyond, limit + 1)}
        )
        page = {entry: _id_in(entry) for entry in entries[:limit]}
        profiles = self._players.profiles([*page.values()])
        found = [
            profile
            for entry, player_id in page.items()
            if (profile := profiles.get(player_id)) and entry == _first_entry(profile, starts)
        ]
        return Found(found, entries[limit - 1] if len(entries) > limit else None)

    def rebuild(self) -> None:
        """Players can sign up and be renamed meanwhile."""
        for partition in keys.PARTITIONS:
            for entries in batches(self._entries(partition)):
                self._index([(partition, _id_in(entry), entry) for entry in entries])
        for ids in batches(self._players.ids()):
            self._index([(keys.partition_of(each), each, b"") for each in ids])

    def _read(self, start: bytes, beyond: bytes, count: int) -> list[bytes]:
        pause()
        query = (
            b"(" + max(start, beyond),
            b"(" + start + _ABOVE_ALL_TEXT,
            "BYLEX",
            "LIMIT",
            0,
            count,
        )
        shares = self._redis.call_all(
            [("ZRANGE", keys.names(each), *query) for each in keys.PARTITIONS]
        )
        return [entry for share in shares for entry in share]

    def _entries(self, partition: int) -> Iterator[bytes]:
        key, beyond = keys.names(partition), b""
        while page := self._redis.call("ZRANGE", key, b"(" + beyond, "+", "BYLEX", "LIMIT", 0, 500):
            yield from page
            beyond = page[-1]

    def _index(self, entries: list[tuple[int, str, bytes]]) -> None:
        """Each is a partition, a player's id, and an entry that may be stale."""
        profiles = self._players.profiles([player_id for _, player_id, _ in entries])
        runs = []
        for partition, player_id, entry in entries:
            name = profiles[player_id].player.name if player_id in profiles else ""
            where = keys.player_and_index(partition, player_id)
            runs.append((where, (name, search_words(name), entry)))
        self._redis.run_each(_INDEX, runs)


def _id_in(entry: bytes) -> str:
    return entry.rpartition(b" ")[2].decode(errors="replace")


def _first_entry(profile: Profile, starts: tuple[bytes, ...]) -> bytes | None:
    """None if the player has just been renamed, banned or deleted."""
    own = (f"{key} {profile.player.id}".encode() for key in search_keys(profile.player.name))
    matching = (entry for entry in own if entry.startswith(starts) and profile.status == "active")
    return min(matching, default=None)
