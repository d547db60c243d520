"""A blueprint whose routes declare what they take and give. The spec is made from the same."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Response, request
from marshmallow import Schema
from marshmallow.fields import Field

from rommi.domain.game import Refusal

from .access import Access, admit
from .bodies import read_json, receive, validated
from .call import Call

Handler = TypeVar("Handler", bound=Callable[..., Response])


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    reply: str | None  # The name of a schema in the spec; None for text, or with a status of 204.
    status: int = 200
    access: Access = "anybody"
    body: "Schema | Field[Any] | None" = None
    query: Schema | None = None
    headers: tuple[str, ...] = ()
    errors: tuple[int, ...] = ()  # Beyond those that follow from the access, body and query.
    media_type: str = "application/json"
    may_be_empty: str | None = None  # When the reply is 204.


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
    services = environ["rommi.services"]
    try:
        account = admit(services, environ, operation.access)  # First, so that bad bodies count.
    except Refusal as refusal:
        if refusal.code == "unauthorized":
            _read_body(operation, environ)  # A bad body takes precedence over a bad token.
        raise
    body = _read_body(operation, environ)
    query = validated(operation.query, request.args.to_dict()) if operation.query else {}
    return handler(Call(services, environ, account, query, body, operation.body), **ids)


def _read_body(operation: Operation, environ: WSGIEnvironment) -> object:
    if operation.body:
        return read_json(environ)
    if operation.method != "GET":
        receive(environ)  # The body is ignored, but a request that was cut off must not act.
    return None
