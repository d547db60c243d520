"""A blueprint whose routes declare what they take and give. The spec is made from the same."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Response, request
from marshmallow import Schema
from marshmallow.fields import Field

from rommi.domain.game import Json, Refusal
from rommi.domain.game.refusal import invalid
from rommi.domain.store.known_tokens import KnownToken
from rommi.domain.store.scopes import SCOPES
from rommi.domain.store.tokens import Account

from .access import Access, admit, bearer_token, require_scope, take_turn
from .bodies import read_json, receive, validated
from .call import Call

Handler = TypeVar("Handler", bound=Callable[..., Response])


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    reply: str | None  # The name of a schema in the spec; None for text, or with a status of 204.
    access: Access
    lasting: bool = False  # What it gives would outlast a token that expires, so none may ask.
    status: int = 200
    body: "Schema | Field[Any] | None" = None
    query: Schema | None = None
    headers: tuple[str, ...] = ()
    errors: tuple[int, ...] = ()  # Beyond those that follow from the access, body and query.
    media_type: str = "application/json"
    text: str | None = None  # What a caller gets who asks for `text/plain`.
    may_be_empty: str | None = None  # When the reply is 204.
    checks_token: bool = False  # The handler can take a `Call` whose token is unchecked.


class Resource(Blueprint):
    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__)
        self.description = description
        self.operations: list[tuple[Operation, Callable[..., Response]]] = []

    def operation(self, route: str, **declared: Any) -> Callable[[Handler], Handler]:
        """Register a handler under `METHOD /path`. Its name and docstring go into the spec."""
        method, path = route.split()
        operation = Operation(method, path, **declared)

        def register(handler: Handler) -> Handler:
            def view(**ids: str) -> Response:
                return _serve(operation, handler, request.environ, ids)

            rule = path.replace("{", "<").replace("}", ">")
            self.add_url_rule(rule, handler.__name__, view, methods=[method])
            self.operations.append((operation, handler))
            return handler

        return register


def _serve(
    operation: Operation,
    handler: Callable[..., Response],
    environ: WSGIEnvironment,
    ids: Mapping[str, str],
) -> Response:
    """Faults are found in the order in which their codes take precedence."""
    ids = {name: value.lower() for name, value in ids.items()}
    environ["rommi.route"], environ["rommi.game"] = operation.path, ids.get("game_id")
    environ["rommi.negotiated"] = operation.text is not None
    services = environ["rommi.services"]
    try:
        body = _read_body(operation, environ)
    except Refusal:
        try:
            admit(services, environ, operation.access)  # Bad bodies count against the limit too.
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
        raise
    token = bearer_token(environ) if operation.checks_token else None
    if token and (known := services.store.known_tokens.get(token)):
        take_turn(services, environ, known.account.player.id)
        with suppress(Refusal):  # Any refusal is decided again, after the token has been checked.
            if not known.account.terms.has_expired:
                return handler(_call(operation, environ, known.account, body, known), **ids)
    # Only now, or a client could hold its body back until after its token was revoked.
    account = admit(services, environ, operation.access)
    return handler(_call(operation, environ, account, body), **ids)


def _call(
    operation: Operation,
    environ: WSGIEnvironment,
    account: Account | None,
    body: object,
    unchecked: KnownToken | None = None,
) -> Call:
    if account and operation.access in SCOPES:
        require_scope(account, operation.access, lasting=operation.lasting)
    services, query = environ["rommi.services"], _read_query(operation, environ)
    return Call(services, environ, account, query, body, operation.body, unchecked)


def _read_body(operation: Operation, environ: WSGIEnvironment) -> object:
    if operation.body:
        return read_json(environ)
    if operation.method != "GET":
        receive(environ)  # The body is ignored, but a request that was cut off must not act.
    return None


def _read_query(operation: Operation, environ: WSGIEnvironment) -> Json:
    """Names that begin with `_` are the client's own, such as one that defeats a cache."""
    given = request.args.to_dict() if environ["QUERY_STRING"] else {}
    known = operation.query.fields if operation.query else {}
    for name in given:
        if name not in known and not name.startswith("_"):
            takes = ", ".join(known) or "none"
            raise invalid(name[:60], f"Unknown query parameter. This route takes {takes}.")
    return dict(validated(operation.query, given)) if operation.query else {}
