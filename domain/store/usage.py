"""The bytes that each account holds in unfinished games, and has added in the last day."""

from . import keys
from .connection import Connection, Script

LIVE_SECONDS = 60 * 24 * 60 * 60  # What a crash has left charged is forgotten after this.

_CHARGE = Script("charge", flags="allow-oom", uses=["clock"])


class Usage:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def charge(
        self, player_id: str, game_id: str = "", *, held: int = 0, spent: int = 0, limit: int | None
    ) -> bool:
        """`held` replaces what the game held. False, with no change, if the sum is over `limit`."""
        arguments = game_id, held, spent, limit or "", LIVE_SECONDS
        return bool(self._redis.run(_CHARGE, [keys.usage(player_id)], *arguments))
