"""A player's tokens. Only their hashes are stored.

Each has a slot in the player's hash: the fields `token`, `next_token` and `about`, followed by
`:ID`. The slot of the token from signing up has no such ending, and its id is the player's.

The field `code` has what can still be traded for a token: `invitation`, or the hash of a device
code, which begins with the id of that token. The token's first use clears the field.
"""

import json
import re
import secrets
from typing import Any, NamedTuple

from ..game import Refusal
from ..game.events import Player
from . import keys
from .codes import code_hash, new_code
from .connection import Connection, Script, WriteRefused
from .players import Players, hash_of, new_token
from .rate_limits import Rate

MAX_TOKENS = 20
CODE_SECONDS = 10 * 60
FIRST_LABEL = "Sign-up"

_TOKEN = re.compile(rf"rommi_({keys.ID.pattern})_([0-9a-f]{{16}})[0-9a-f]{{32}}")
_AUTHENTICATE = Script("authenticate", flags="allow-oom", uses=["clock", "rate_limit"])
_ADD = Script("add_token", uses=["count_tokens"])
_REVOKE = Script("revoke_token", flags="allow-oom", uses=["count_tokens"])


class Account(NamedTuple):
    """The owner of a token."""

    player: Player
    token_id: str
    salt: bytes  # Secret. It keys the hashes of the player's idempotency keys.
    program: bool
    banned: bool
    wait_ms: int  # Above 0 if the request is over the rate limit.


class Token(NamedTuple):
    created_at: int
    id: str
    label: str


class NewToken(NamedTuple):
    player_id: str
    id: str
    secret: str


class Tokens:
    def __init__(self, connection: Connection) -> None:
        self._redis, self._players = connection, Players(connection)

    def authenticate(self, token: str, rate: Rate | None = None) -> Account | None:
        if not (match := _TOKEN.fullmatch(token)):
            return None
        player_id, slot = match[1], f":{match[2]}"
        requests, seconds = rate or (0, 0)
        where = [keys.player(player_id), keys.rate_limits(player_id)]
        bucket = player_id, requests, seconds * 1000
        try:
            row = self._redis.run(
                _AUTHENTICATE,
                where,
                hash_of(token),
                slot,
                *bucket,
                keys.token_channel(player_id),
            )
        except WriteRefused:  # Reads go on, and are not counted.
            stored = self._stored(player_id)
            slot = slot if f"token{slot}" in stored else ""
            if stored.get(f"next_token{slot}") == hash_of(token).encode():
                raise  # Its first use has to retire the old token, which is a write.
            if stored.get(f"token{slot}") != hash_of(token).encode():
                return None
            code = stored.get("code", b"").decode()
            if code == "invitation" or slot == f":{code[:16]}":
                raise  # So is spending the code that gave it.
            row = [slot.encode(), *map(stored.get, ("name", "salt", "program", "status")), 0]
        return _account(player_id, *row) if row else None

    def of(self, player_id: str) -> list[Token]:
        """Oldest first."""
        stored, tokens = self._stored(player_id), []
        for field in stored:
            kind, _, token_id = field.partition(":")
            if kind == "token" and token_id:
                created_at, label = json.loads(stored[f"about:{token_id}"])
                tokens.append(Token(created_at, token_id, label))
            elif kind == "token":
                tokens.append(Token(int(stored["created_at"]), player_id, FIRST_LABEL))
        return sorted(tokens)

    def add(self, player_id: str, label: str, now: int, code: str = "") -> NewToken | None:
        """None if the account has been closed, or `code` is not its latest device code."""
        paid_with = code and code_hash(code)
        token_id = paid_with[:16] or secrets.token_hex(8)
        secret, about = new_token(player_id, token_id), json.dumps([now, label])
        arguments = f":{token_id}", hash_of(secret), about, MAX_TOKENS, paid_with
        outcome = self._redis.run(_ADD, [keys.player(player_id)], *arguments)
        if outcome == b"full":
            detail = f"An account can have {MAX_TOKENS} tokens. Revoke one first."
            raise Refusal("too_many_tokens", detail)
        return NewToken(player_id, token_id, secret) if outcome == b"added" else None

    def offer_replacement(self, player_id: str, token_id: str) -> str:
        """A token that takes the place of this one when it is first used."""
        slot = _slot(player_id, token_id)
        token = new_token(player_id, slot.removeprefix(":"))
        self._players.update(player_id, **{f"next_token{slot}": hash_of(token)})
        return token

    def revoke(self, player_id: str, token_id: str) -> bool:
        """False if it is the player's last token, which stays."""
        slot = _slot(player_id, token_id)
        return bool(
            self._redis.run(_REVOKE, [keys.player(player_id)], slot, keys.token_channel(player_id))
        )

    def offer_code(self, player_id: str) -> str:
        """A code that another device can trade for a token. It ends the player's earlier one."""
        code, earlier = new_code(groups=3), self._players.field(player_id, "code")
        self._redis.call("SET", keys.device_code(code_hash(code)), player_id, "EX", CODE_SECONDS)
        self._players.update(player_id, code=code_hash(code))
        if earlier:
            self._redis.call("DEL", keys.device_code(earlier))
        return code

    def redeem(self, code: str, label: str, now: int) -> NewToken | None:
        owner = self._redis.call("GET", keys.device_code(code_hash(code)))
        return self.add(owner.decode(), label, now, code) if owner else None

    def _stored(self, player_id: str) -> dict[str, bytes]:
        stored = self._redis.call("HGETALL", keys.player(player_id))
        return {field.decode(): value for field, value in stored.items()}


def _slot(player_id: str, token_id: str) -> str:
    return "" if token_id == player_id else f":{token_id}"


def _account(player_id: str, *row: Any) -> Account:
    slot, name, salt, program, status, wait_ms = row
    player, token_id = Player(player_id, name.decode()), slot[1:].decode() or player_id
    return Account(player, token_id, salt, bool(program), bool(status), wait_ms)
