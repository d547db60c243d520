"""Tokens that were valid when last seen, so that an append can check one in its own round trip.

Nothing may be shown to a known token, or done for it, unless that check has passed.
A token's scopes and expiry never change, so those are checked without Redis.
"""

from typing import NamedTuple

from . import keys
from .connection import Argument, Connection
from .players import hash_of
from .rate_limits import Rate
from .tokens import Account, lesser_bucket

MAX_TOKENS = 20_000


class KnownToken(NamedTuple):
    account: Account
    keys: tuple[str, ...]  # These two are for require_token.lua.
    args: tuple[Argument, ...]


class KnownTokens:
    """On a cluster it knows none, because a player and a game can be on different nodes."""

    def __init__(self, connection: Connection) -> None:
        self._redis = connection
        self._known: dict[str, KnownToken] = {}

    def get(self, token: str) -> KnownToken | None:
        return self._known.get(token)

    def note(self, token: str, account: Account | None, rate: Rate | None) -> None:
        """`account` is what authenticating the token has just given."""
        self._known.pop(token, None)
        if account is None or account.banned or account.wait_ms or self._redis.is_cluster:
            return
        if len(self._known) >= MAX_TOKENS:
            self._known.clear()
        player, (requests, seconds) = account.player, rate or (0, 0)
        field = "token" if account.token_id == player.id else f"token:{account.token_id}"
        bucket = player.id if "account" in account.terms.scopes else lesser_bucket(player.id)
        self._known[token] = KnownToken(
            account,
            (keys.player(player.id), keys.rate_limits(player.id)),
            (field, hash_of(token), player.name, bucket, requests, seconds * 1000),
        )
