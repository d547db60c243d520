"""Players who look for a game. One script matches them, so racing seekers get one game each."""

import hashlib
from typing import NamedTuple

import msgspec

from . import keys
from .connection import Connection, Script

LAPSE_MS = 10_000
"""A seeker who has not asked for this long is not matched."""
REMEMBER_MS = 120_000
"""For this long they can ask again, and have their old place or their match."""
MAX_LISTED = 200
"""A listing reads no more places of the queue than this."""

_SEEK = Script("seek", uses=["clock", "seekers"])
_LEAVE = Script("leave_seek", flags="allow-oom", uses=["seekers"])
_LIST = Script("list_seeks", flags="no-writes", uses=["clock", "seekers"])


class Seek(NamedTuple):
    player_id: str
    terms: str  # Seekers meet only if this text is the same.
    seats: int
    company: tuple[str, ...]  # And if they share one of these words.


class Place(NamedTuple):
    """A seek has a place in the queue for each word of its company."""

    player_id: str
    terms: str
    company: str


class Match(msgspec.Struct):
    game: str
    terms: str
    players: list[str]  # The longest waiting first.


class Seeks:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def enter(
        self, seek: Seek, *, renewal: bool, spent: str = "", keep_place: bool = False
    ) -> Match | None:
        """A renewal does not bring back a seek that was withdrawn or changed.

        `spent` is the game of an earlier match, which the player has no more use for.
        """
        digest = hashlib.sha256(seek.terms.encode()).hexdigest()[:32]
        pools = [f"{digest}-{word}" for word in seek.company]
        request = seek.player_id, seek.terms, seek.seats, keys.new_id()
        options = int(renewal), spent, int(keep_place), LAPSE_MS, REMEMBER_MS
        return _match(self._redis.run(_SEEK, keys.SEEKS, *request, *options, *pools))

    def places(self) -> list[Place]:
        """Of those who could be matched now."""
        rows = (map(bytes.decode, row) for row in self._redis.run(_LIST, keys.SEEKS, MAX_LISTED))
        return [Place(player, terms, pool.partition("-")[2]) for player, terms, pool in rows]

    def pause(self, player_id: str) -> None:
        """The player is not matched until they ask again."""
        self._redis.run(_LEAVE, keys.SEEKS, player_id, 0)

    def withdraw(self, player_id: str) -> Match | None:
        return _match(self._redis.run(_LEAVE, keys.SEEKS, player_id, 1))


def _match(stored: bytes | None) -> Match | None:
    return msgspec.json.decode(stored, type=Match) if stored else None
