"""Players' webhooks, and the record of what each has yet to be sent.

A webhook is a few fields of its player's hash. A player with notices waiting is in a due set, and
their time there is also a lease: a job may send only while it is the time that the job was given.
"""

import secrets
from base64 import b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import keys
from .connection import Connection, Script
from .outbox import Message
from .players import Players

MAX_WAITING = 1000
NOTICE_LIFE_MS = 24 * 60 * 60 * 1000
QUEUED_MS = 5000
SENDING_MS = 25_000  # Longer than a receiver has to answer.

_ADD_NOTICES = Script("add_notices", uses=["webhook"])
_LEASE = Script("lease", flags="allow-oom")
_TAKE_NOTICE = Script("take_notice", flags="allow-oom", uses=["webhook"])
_SETTLE_NOTICE = Script("settle_notice", flags="allow-oom", uses=["fields"])


class Webhook(NamedTuple):
    url: str
    secret: str
    gone: bool = False  # Its receiver has answered 410.
    failures: int = 0  # In a row.
    error: str = ""  # Why the last attempt failed.
    delivered_at: int = 0


class Delivery(NamedTuple):
    webhook: Webhook
    message: Message
    lease: int


class Waiting(NamedTuple):
    notices: int
    due_at: int | None


_FIELDS = [f"webhook_{name}" for name in Webhook._fields]


class Webhooks:
    def __init__(self, connection: Connection, players: Players) -> None:
        self._redis, self._players = connection, players

    def set(self, player_id: str, url: str, now: int) -> str | None:
        """The new secret, or None if the player has been deleted. Waiting notices stay."""
        secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
        if not self._players.update(player_id, **_fields_of(Webhook(url, secret))):
            return None
        # This cuts a long back-off short, but never the lease of a delivery that is under way.
        self._redis.call("ZADD", _due_key(player_id), "XX", "LT", now + SENDING_MS, player_id)
        return secret

    def remove(self, player_id: str) -> None:
        self._players.update(player_id, **dict.fromkeys(_FIELDS, ""))
        self._redis.call("DEL", keys.notices(player_id))

    def of(self, player_id: str) -> Webhook | None:
        row = self._redis.call("HMGET", keys.player(player_id), *_FIELDS)
        return _webhook_from(row) if row[0] else None

    def waiting(self, player_id: str) -> Waiting:
        count, due_at = self._redis.call_all(
            [("ZCARD", keys.notices(player_id)), ("ZSCORE", _due_key(player_id), player_id)]
        )
        return Waiting(count, int(due_at) if count and due_at else None)

    def add(self, messages: Sequence[Message], now: int) -> None:
        """Keep those that are for a player with a webhook. Adding one twice keeps it once."""
        by_player: dict[str, list[int | str]] = {}
        for each in messages:
            by_player.setdefault(each.player_id, []).extend([each.at, each.to_text()])
        asked = [("HEXISTS", keys.player(each), "webhook_url") for each in by_player]
        for player_id, has_webhook in zip(by_player, self._redis.call_all(asked), strict=True):
            if has_webhook:
                self._run(_ADD_NOTICES, player_id, now, MAX_WAITING, *by_player[player_id])

    def due_by(self, moment: int, most: int) -> list[str]:
        """The players who are due by then, longest waiting first."""
        query = "-inf", moment, "BYSCORE", "LIMIT", 0, most, "WITHSCORES"
        shares = self._redis.call_all(
            [("ZRANGE", keys.webhooks_due(each), *query) for each in keys.PARTITIONS]
        )
        found = [word for share in shares for word in share]
        due = sorted(zip(map(int, found[1::2]), found[::2], strict=True))
        return [player_id.decode() for _, player_id in due[:most]]

    def lease(self, player_id: str, now: int) -> int | None:
        """None if the player is not due, as when another dispatcher was first."""
        end = now + QUEUED_MS
        return end if self._redis.run(_LEASE, [_due_key(player_id)], player_id, now, end) else None

    def take(self, player_id: str, lease: int, now: int) -> Delivery | None:
        """The oldest notice, under a new lease. None if there is none, or the lease is lost."""
        renewed, stale = now + SENDING_MS, now - NOTICE_LIFE_MS
        if not (found := self._run(_TAKE_NOTICE, player_id, lease, renewed, stale, *_FIELDS)):
            return None
        text, row = found
        return Delivery(_webhook_from(row), Message.from_text(text.decode()), renewed)

    def settle(self, delivery: Delivery, after: Webhook, due_at: int, *, delivered: bool) -> None:
        """Store how the webhook stands after a delivery, and when the player is next due."""
        webhook, message, lease = delivery
        done = message.to_text() if delivered else ""
        pairs = [word for pair in _fields_of(after).items() for word in pair]
        self._run(_SETTLE_NOTICE, message.player_id, lease, due_at, webhook.secret, done, *pairs)

    def _run(self, script: Script, player_id: str, *args: int | str) -> Any:
        where = [keys.player(player_id), keys.notices(player_id), _due_key(player_id)]
        return self._redis.run(script, where, player_id, *args)


def _due_key(player_id: str) -> str:
    return keys.webhooks_due(keys.partition_of(player_id))


def _fields_of(webhook: Webhook) -> dict[str, str]:
    return {name: str(value or "") for name, value in zip(_FIELDS, webhook, strict=True)}


def _webhook_from(row: Sequence[bytes | None]) -> Webhook:
    url, secret, gone, failures, error, delivered_at = ((each or b"").decode() for each in row)
    return Webhook(url, secret, bool(gone), int(failures or 0), error, int(delivered_at or 0))
