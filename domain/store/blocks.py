"""Whose invitations a player refuses. It is a field of their hash, so a backup has it."""

from . import keys
from .connection import Connection, Script
from .players import Players

MAX_BLOCKS = 500

_BLOCK = Script("block")


class Blocks:
    def __init__(self, connection: Connection, players: Players) -> None:
        self._redis, self._players = connection, players

    def of(self, player_id: str) -> list[str]:
        """Their ids, the latest first."""
        return (self._players.field(player_id, "blocked") or "").split()

    def add(self, player_id: str, other_id: str) -> bool:
        """False if the list is full."""
        return bool(self._redis.run(_BLOCK, [keys.player(player_id)], other_id, MAX_BLOCKS))

    def remove(self, player_id: str, other_id: str) -> None:
        self._redis.run(_BLOCK, [keys.player(player_id)], other_id, 0)
