"""One request, as a route sees it."""

import hashlib
import hmac
import re
from dataclasses import dataclass
from typing import Any
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import request
from marshmallow import Schema
from marshmallow.fields import Field

from rommi.domain.game import Json
from rommi.domain.game.events import Player
from rommi.domain.game.refusal import invalid
from rommi.domain.services.write_path import IdempotencyKey
from rommi.domain.store.known_tokens import KnownToken
from rommi.domain.store.tokens import Account

from ..services import Services
from .access import token_needed
from .bodies import validated
from .replies import TEXT

IDEMPOTENCY_KEY = re.compile(r"[ -~]{1,255}")


@dataclass(slots=True)
class Call:
    services: Services
    environ: WSGIEnvironment
    account: Account | None
    query: Json
    raw_body: object
    body_shape: "Schema | Field[Any] | None"
    unchecked: KnownToken | None = None  # If set, the handler has to check it in its write.

    @property
    def caller(self) -> Account:
        """The account, where a spectator has to be refused."""
        if self.account is None:
            raise token_needed()
        return self.account

    @property
    def player(self) -> Player:
        return self.caller.player

    @property
    def player_id(self) -> str | None:
        return self.account.player.id if self.account else None

    @property
    def wants_text(self) -> bool:
        """Whether `Accept` prefers text to JSON. Most callers are spared the parsing."""
        if "text/" not in self.environ.get("HTTP_ACCEPT", "").lower():
            return False
        forms = ("application/json", "text/plain", TEXT)
        return request.accept_mimetypes.best_match(forms) in forms[1:]

    def body(self) -> Any:
        assert self.body_shape is not None, "the route declares no body"
        return validated(self.body_shape, self.raw_body)

    def idempotency_key(self, path: str) -> IdempotencyKey | None:
        """The request's Idempotency-Key, if any, hashed so that players' keys never collide."""
        key = self.environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return None
        if not IDEMPOTENCY_KEY.fullmatch(key):
            raise invalid("Idempotency-Key", "Use 1 to 255 printable ASCII characters.")
        keyed = hmac.digest(self.caller.salt, f"{path} {key}".encode(), "sha256")
        body = hashlib.sha256(msgspec.json.encode(self.raw_body, order="sorted"))
        return IdempotencyKey(keyed.hex()[:32], body.hexdigest()[:16])
