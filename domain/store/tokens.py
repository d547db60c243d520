"""A player's tokens. Only their hashes are stored.

Each has a slot in the player's hash: the fields `token`, `next_token` and `about`, followed by
`:ID`. The slot of the token from signing up has no such ending, and its id is the player's.

The field `code` has what can still be traded for a token: `invitation`, or the hash of a device
code. The field `recovery` has the hash of the recovery code, and when it was made. Such a hash
begins with the id of the token that the code gives, and that token's first use clears the field.
"""

import re
import secrets
import time
from typing import Any, Literal, NamedTuple

from msgspec import Struct, json

from ..game import Refusal
from ..game.events import Player
from . import keys
from .codes import code_hash, new_code, new_recovery_code, owner_of_recovery_code
from .connection import Connection, Script, WriteRefused
from .players import Players, hash_of, new_token
from .rate_limits import Rate

MAX_TOKENS = 20  # Of the player's own, and as many again of apps.
CODE_SECONDS = 10 * 60
FIRST_LABEL = "Sign-up"

_TOKEN = re.compile(rf"rommi_({keys.ID.pattern})_([0-9a-f]{{16}})[0-9a-f]{{32}}")
_AUTHENTICATE = Script("authenticate", flags="allow-oom", uses=["clock", "rate_limit", "tokens"])
_ADD = Script("add_token", uses=["tokens"])
_REVOKE = Script("revoke_token", flags="allow-oom", uses=["tokens"])

Payment = tuple[Literal["code", "recovery", "grant"], str]  # The kind of a code, and its hash.


class Terms(Struct, array_like=True, frozen=True):
    """A token's `about`. It never changes, and tokens.lua reads it too."""

    created_at: int
    label: str  # For an app, its origin.
    scopes: tuple[str, ...] = ("account",)
    expires_at: int | None = None
    client_id: str | None = None  # Of the app that got the token by OAuth.

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= _now()


class Account(NamedTuple):
    """The owner of a token."""

    player: Player
    token_id: str
    terms: Terms
    salt: bytes  # Secret. It keys the hashes of the player's idempotency keys.
    program: bool
    banned: bool
    wait_ms: int  # Above 0 if the request is over the rate limit.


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
        where = [keys.player(player_id), keys.rate_limits(player_id), keys.grants(player_id)]
        limit = player_id, lesser_bucket(player_id), requests, seconds * 1000
        arguments = hash_of(token), slot, _now(), *limit, keys.token_channel(player_id)
        try:
            row = self._redis.run(_AUTHENTICATE, where, *arguments)
        except WriteRefused:  # Reads go on, and are not counted.
            stored = self._stored(player_id)
            slot = slot if f"token{slot}" in stored else ""
            if stored.get(f"next_token{slot}") == hash_of(token).encode():
                raise  # Its first use has to retire the old token, which is a write.
            if stored.get(f"token{slot}") != hash_of(token).encode():
                return None
            codes = [stored.get(field, b"").decode() for field in ("code", "recovery")]
            if any(code == "invitation" or slot == f":{id_given_by(code)}" for code in codes):
                raise  # So is spending the code that gave it.
            fields = f"about{slot}", "name", "salt", "program", "status"
            row = [slot.encode(), *map(stored.get, fields), 0]
        account = _account(player_id, *row) if row else None
        return None if account and account.terms.has_expired else account

    def of(self, player_id: str) -> dict[str, Terms]:
        """Those that have not expired, by their ids, oldest first."""
        stored, tokens = self._stored(player_id), {}
        for field in stored:
            kind, _, token_id = field.partition(":")
            if kind == "token" and token_id:
                tokens[token_id] = json.decode(stored[f"about:{token_id}"], type=Terms)
            elif kind == "token":
                tokens[player_id] = Terms(int(stored["created_at"]), FIRST_LABEL)
        in_order = sorted(tokens.items(), key=lambda item: (item[1].created_at, item[0]))
        return {token_id: terms for token_id, terms in in_order if not terms.has_expired}

    def add(self, player_id: str, terms: Terms, payment: Payment | None = None) -> NewToken | None:
        """None if the account has been closed, or the code that is to pay is not valid."""
        kind, code = payment or ("", "")
        token_id = id_given_by(code) or secrets.token_hex(8)
        secret = new_token(player_id, token_id)
        token = f":{token_id}", hash_of(secret), json.encode(terms)
        arguments = *token, MAX_TOKENS, _now(), keys.token_channel(player_id), kind, code
        outcome = self._redis.run(_ADD, _keys(player_id), *arguments)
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
        """False if it is the last that can do everything for ever. That one stays."""
        slot, channel = _slot(player_id, token_id), keys.token_channel(player_id)
        return bool(self._redis.run(_REVOKE, _keys(player_id), slot, channel))

    def offer_code(self, player_id: str) -> str:
        """A code that another device can trade for a token. It ends the player's earlier one."""
        code, earlier = new_code(groups=3), self._players.field(player_id, "code")
        self._redis.call("SET", keys.device_code(code_hash(code)), player_id, "EX", CODE_SECONDS)
        self._players.update(player_id, code=code_hash(code))
        if earlier:
            self._redis.call("DEL", keys.device_code(earlier))
        return code

    def offer_recovery_code(self, player_id: str, now: int) -> str | None:
        """A code that lasts until it is used or replaced. None if the account has been deleted."""
        code = new_recovery_code(player_id)
        stored = self._players.update(player_id, recovery=f"{code_hash(code)} {now}")
        return code if stored else None

    def recovery_code_made_at(self, player_id: str) -> int | None:
        stored = self._players.field(player_id, "recovery")
        return int(stored.split()[1]) if stored else None

    def redeem(self, code: str, terms: Terms) -> NewToken | None:
        """Trades a recovery code or a device code for a token."""
        if player_id := owner_of_recovery_code(code):
            return self.add(player_id, terms, ("recovery", code_hash(code)))
        owner = self._redis.call("GET", keys.device_code(code_hash(code)))
        return self.add(owner.decode(), terms, ("code", code_hash(code))) if owner else None

    def _stored(self, player_id: str) -> dict[str, bytes]:
        stored = self._redis.call("HGETALL", keys.player(player_id))
        return {field.decode(): value for field, value in stored.items()}


def id_given_by(hash_of_code: str) -> str:
    return hash_of_code[:16]


def lesser_bucket(player_id: str) -> str:
    """Tokens without `account` share a rate limit of their own, or a runaway app could use up
    the requests that its player needs to revoke it."""
    return f"lesser {player_id}"


def _now() -> int:
    return time.time_ns() // 1_000_000


def _keys(player_id: str) -> list[str]:
    return [keys.player(player_id), keys.grants(player_id)]


def _slot(player_id: str, token_id: str) -> str:
    return "" if token_id == player_id else f":{token_id}"


def _account(player_id: str, *row: Any) -> Account:
    slot, about, name, salt, program, status, wait_ms = row
    player, token_id = Player(player_id, name.decode()), slot[1:].decode() or player_id
    terms = json.decode(about, type=Terms) if about else Terms(0, FIRST_LABEL)
    return Account(player, token_id, terms, salt, bool(program), bool(status), wait_ms)
