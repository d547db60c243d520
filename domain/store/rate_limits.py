"""How many requests a caller may still make. Checking a token counts a player's plain ones."""

from typing import NamedTuple

from . import keys
from .connection import Connection, Script, WriteRefused
from .players import hash_of

_SPEND = Script("spend", flags="allow-oom", uses=["clock", "rate_limit"])


class Rate(NamedTuple):
    """A token bucket that holds `requests`, and refills evenly over `seconds`."""

    requests: int
    seconds: int


class RateLimits:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def spend(self, caller: str, kind: str, rate: Rate) -> int:
        """Count a request. Returns 0, or the milliseconds that the caller has to wait."""
        owner = hash_of(caller)[:20]
        bucket = f"{kind}:{owner}", rate.requests, rate.seconds * 1000
        try:
            return int(self._redis.run(_SPEND, [keys.rate_limits(owner)], *bucket))
        except WriteRefused:  # Reads go on, and are not counted.
            return 0
