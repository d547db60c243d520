"""What players have granted to apps by OAuth, from the consent until the app has its token."""

import secrets

from msgspec import Struct, json

from . import keys
from .connection import Connection, Script
from .players import hash_of
from .tokens import CODE_SECONDS, MAX_TOKENS, NewToken, Terms, Tokens, id_given_by

_ADD = Script("add_grant")


class Grant(Struct, frozen=True):
    player_id: str
    created_at: int
    client_id: str
    redirect_uri: str
    scope: str
    code_challenge: str


class Grants:
    """An authorization code begins with its player's id. Only its hash is stored."""

    def __init__(self, connection: Connection, tokens: Tokens) -> None:
        self._redis, self._tokens = connection, tokens

    @staticmethod
    def new_code(player_id: str) -> str:
        return f"{player_id}_{secrets.token_hex(24)}"

    def add(self, code: str, grant: Grant) -> None:
        arguments = hash_of(code), json.encode(grant), MAX_TOKENS, CODE_SECONDS
        self._redis.run(_ADD, [keys.grants(grant.player_id)], *arguments)

    def find(self, code: str, now: int) -> Grant | None:
        owner = _owner(code)
        stored = owner and self._redis.call("HGET", keys.grants(owner), hash_of(code))
        grant = json.decode(stored, type=Grant) if stored else None
        return grant if grant and now < grant.created_at + CODE_SECONDS * 1000 else None

    def redeem(self, code: str, terms: Terms) -> NewToken | None:
        """None if the code has been spent, or the account closed."""
        return self._tokens.add(_owner(code), terms, ("grant", hash_of(code)))

    def revoke_token_of(self, code: str) -> None:
        if owner := _owner(code):
            token_id = id_given_by(hash_of(code))
            if token_id in self._tokens.of(owner):
                self._tokens.revoke(owner, token_id)


def _owner(code: str) -> str:
    player_id = code.partition("_")[0]
    return player_id if keys.ID.fullmatch(player_id) else ""
