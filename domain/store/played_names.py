"""The names under which a player has played. They are in the player's hash, and go with it."""

from typing import NamedTuple

from . import keys
from .connection import Connection, Script

MAX_NAMES = 20

_PLAY_AS = Script("play_as", flags="allow-oom")  # Leaving a game has to work when Redis is full.


class KnownNames(NamedTuple):
    names: list[str]  # The present one too.
    salt: bytes
    deleted: bool


class PlayedNames:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def add(self, player_id: str, name: str) -> bytes | None:
        """The account's salt: empty if it has been deleted, and None if there never was one."""
        salt: bytes | None = self._redis.run(_PLAY_AS, [keys.player(player_id)], name, MAX_NAMES)
        return salt

    def of(self, player_id: str) -> KnownNames:
        fields = "played_as", "name", "salt", "status"
        played, name, salt, status = self._redis.call("HMGET", keys.player(player_id), *fields)
        names = dict.fromkeys([*(played or b"").split(b"\n"), name])
        return KnownNames(
            [each.decode() for each in names if each], salt or b"", status == b"deleted"
        )
