"""Authlib's authorization server, on our store: the code flow with PKCE, and revocation."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import parse_qs

import flask
from authlib.oauth2 import rfc6749, rfc7009, rfc7636
from flask import Response

from rommi.domain.game import Json
from rommi.domain.services.write_path import now
from rommi.domain.store import Store
from rommi.domain.store.grants import Grant
from rommi.domain.store.scopes import APP_SCOPES
from rommi.domain.store.tokens import Account, Terms, Tokens

from ..http.replies import reply
from ..services import Services
from .apps import CLIENT_ID, App, origin_of

TOKEN_SECONDS = 365 * 24 * 3600


def issuer(services: Services) -> str:
    return services.settings.public_url or f"{flask.request.scheme}://{flask.request.host}"


class Parameters(rfc6749.OAuth2Payload):
    def __init__(self, encoded: str) -> None:
        self._lists = parse_qs(encoded)

    @cached_property
    def data(self) -> dict[str, str]:
        return {name: values[0] for name, values in self._lists.items()}

    @property
    def datalist(self) -> dict[str, list[str]]:
        return self._lists


class Request(rfc6749.OAuth2Request[App, str]):
    """From a query or a form. Its user is a player's id."""

    def __init__(self, encoded: str) -> None:
        # Authlib reads this URL only to insist on TLS, which ends at the operator's proxy.
        super().__init__("POST", "https://rommi.invalid")
        self.payload = Parameters(encoded)

    @property
    def form(self) -> Any:
        return self.payload.data


class OAuthServer(rfc6749.AuthorizationServer[App, str, Response]):
    defer_anonymous_errors = False  # The consent page shows an error, and never redirects unasked.

    def __init__(self, store: Store) -> None:
        super().__init__(APP_SCOPES)
        self.store = store
        self.register_grant(_CodeGrant, [_S256Challenge()])
        self.register_endpoint(_Revocation(store.tokens))
        self.register_token_generator("default", self._new_token)

    def query_client(self, client_id: str) -> App:
        if not CLIENT_ID.fullmatch(client_id):
            raise rfc6749.InvalidClientError("'client_id' may have 255 printable ASCII characters.")
        return App(client_id)

    def create_oauth2_request(self, request: Request) -> Request:
        return request

    def handle_response(self, status: int | None, body: Any, headers: Any) -> Response:
        """The middleware adds `Cache-Control`."""
        response = reply(body or {}, status or 200)
        response.headers.update([pair for pair in headers if pair[0] != "Cache-Control"])
        return response

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""

    def save_token(self, token: Json, request: Any) -> None:
        """`_new_token` has stored it."""

    def _new_token(self, *, request: Request, **_: Any) -> Json:
        """One script spends the code and adds the token, so of two requests only one succeeds."""
        grant, at = request.authorization_code.grant, now()
        origin, scopes = origin_of(grant.redirect_uri), tuple(grant.scope.split())
        terms = Terms(at, origin, scopes, at + TOKEN_SECONDS * 1000, grant.client_id)
        if not (token := self.store.grants.redeem(request.form["code"], terms)):
            raise rfc6749.InvalidGrantError("Invalid 'code' in request.")
        return {
            "access_token": token.secret,
            "token_type": "Bearer",
            "expires_in": TOKEN_SECONDS,
            "scope": grant.scope,
        }


class _S256Challenge(rfc7636.CodeChallenge):
    """A request that names no method means `plain`, and is refused like one that names it."""

    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012

    def get_authorization_code_challenge(self, authorization_code: "_Code") -> str:
        return authorization_code.grant.code_challenge

    def get_authorization_code_challenge_method(self, authorization_code: "_Code") -> str:
        return "S256"


@dataclass(frozen=True)
class _Code(rfc6749.AuthorizationCodeMixin):
    grant: Grant

    def get_redirect_uri(self) -> str:
        return self.grant.redirect_uri

    def get_scope(self) -> str:
        return self.grant.scope


class _CodeGrant(rfc6749.AuthorizationCodeGrant[App, str, _Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012
    server: OAuthServer

    def generate_authorization_code(self) -> str:
        return self.server.store.grants.new_code(self.request.user)

    def save_authorization_code(self, code: str, request: Any) -> None:
        asked = request.payload.data
        app = asked["client_id"], asked["redirect_uri"]
        grant = Grant(request.user, now(), *app, request.scope, asked["code_challenge"])
        self.server.store.grants.add(code, grant)

    def query_authorization_code(self, code: str, client: App) -> _Code | None:
        grant = self.server.store.grants.find(code, now())
        return _Code(grant) if grant and grant.client_id == client.client_id else None

    def authenticate_user(self, authorization_code: _Code) -> str:
        return authorization_code.grant.player_id

    def delete_authorization_code(self, authorization_code: _Code) -> None:
        """`OAuthServer._new_token` has spent it."""

    def revoke_authorization_code_tokens(self, code: str, client: App) -> None:
        """A code that comes twice may have been stolen (RFC 6749, 4.1.2)."""
        self.server.store.grants.revoke_token_of(code)


@dataclass(frozen=True)
class _Token(rfc6749.TokenMixin):
    account: Account

    def check_client(self, client: App) -> bool:
        return self.account.terms.client_id == client.client_id


class _Revocation(rfc7009.RevocationEndpoint[App, str, _Token]):
    CLIENT_AUTH_METHODS = ["none"]  # noqa: RUF012
    SUPPORTED_TOKEN_TYPES = ("access_token",)

    def __init__(self, tokens: Tokens) -> None:
        super().__init__()
        self._tokens = tokens

    def query_token(self, token_string: str, token_type_hint: str) -> _Token | None:
        account = self._tokens.authenticate(token_string)
        return account and _Token(account)

    def revoke_token(self, token: _Token, request: Any) -> None:
        self._tokens.revoke(token.account.player.id, token.account.token_id)
