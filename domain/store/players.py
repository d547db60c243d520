"""Players, their tokens, and how many requests a player or an address may still make."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from ..game.events import Player
from . import keys
from .connection import Connection, Script, WriteRefused
from .notifications import token_topic

# A token contains its player's id, so checking it reads one key.
_TOKEN = re.compile(rf"rommi_({keys.ID.pattern})_[0-9a-f]{{48}}")
_AUTHENTICATE = Script("authenticate", flags="allow-oom", uses=["rate_limit"])
_SPEND = Script("spend", flags="allow-oom", uses=["rate_limit"])


class Rate(NamedTuple):
    """A token bucket that holds `requests`, and refills evenly over `seconds`."""

    requests: int
    seconds: int


class Account(NamedTuple):
    player: Player
    salt: bytes  # Secret. It keys the hashes of the player's idempotency keys.
    wait_ms: int = 0  # Above 0 if the request is over the rate limit.


class Profile(NamedTuple):
    player: Player
    created_at: int


class Players:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def register(self, name: str, now: int) -> tuple[Player, str]:
        player = Player(keys.new_id(), name)
        token, salt = _new_token(player.id), secrets.token_hex(16)
        fields = ["name", name, "created_at", str(now), "token", _hash(token), "salt", salt]
        self._redis.call("HSET", keys.player(player.id), *fields)
        return player, token

    def authenticate(self, token: str, rate: Rate | None = None) -> Account | None:
        if not (match := _TOKEN.fullmatch(token)):
            return None
        player_id = match[1]
        requests, seconds = rate or (0, 0)
        try:
            found = self._redis.run(
                _AUTHENTICATE,
                [keys.player(player_id), keys.rate_limits(player_id)],
                _hash(token),
                player_id,
                requests,
                seconds * 1000,
                keys.game_channel(keys.partition_of(player_id)),
                token_topic(player_id),
            )
        except WriteRefused:  # Reads go on, and are not counted.
            fields = "token", "next_token", "name", "salt"
            current, offered, *account = self._redis.call("HMGET", keys.player(player_id), *fields)
            if _hash(token).encode() == offered:
                raise  # Its first use has to retire the old token, which is a write.
            found = account if _hash(token).encode() == current else None
        return Account(Player(player_id, found[0].decode()), *found[1:]) if found else None

    def offer_token(self, player_id: str) -> str:
        """A token that replaces the player's present one when it is first used."""
        token = _new_token(player_id)
        self._redis.call("HSET", keys.player(player_id), "next_token", _hash(token))
        return token

    def profiles(self, player_ids: Sequence[str]) -> dict[str, Profile]:
        """The profiles of those of these players that exist."""
        wanted = [each for each in player_ids if keys.ID.fullmatch(each)]
        rows = self._redis.call_all(
            [("HMGET", keys.player(each), "name", "created_at") for each in wanted]
        )
        return {
            player_id: Profile(Player(player_id, name.decode()), int(created_at))
            for player_id, (name, created_at) in zip(wanted, rows, strict=True)
            if name is not None
        }

    def spend(self, address: str, kind: str, rate: Rate) -> int:
        """Count a request from an address. Returns 0, or the milliseconds that it has to wait."""
        owner = _hash(address)[:20]
        bucket = f"{kind}:{owner}", rate.requests, rate.seconds * 1000
        try:
            return int(self._redis.run(_SPEND, [keys.rate_limits(owner)], *bucket))
        except WriteRefused:  # Reads go on, and are not counted.
            return 0


def _new_token(player_id: str) -> str:
    return f"rommi_{player_id}_{secrets.token_hex(24)}"


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
