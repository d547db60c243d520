"""The OpenAPI document, made from the routes and their schemas. `make spec` writes it."""

import inspect
import json
import re
import sys
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from typing import Any

from apispec import APISpec
from marshmallow import Schema

from rommi.domain.game import Json
from rommi.domain.store.keys import ID
from rommi.domain.store.scopes import SCOPES

from ..http import problems
from ..http.call import IDEMPOTENCY_KEY
from ..http.resource import Operation
from ..routes import RESOURCES
from ..schemas.fields import Named
from .components import Plugin, add_schemas, reference
from .examples import GAME_ID, NORTH, TOKEN_ID, Examples, examples
from .tournament_examples import TOURNAMENT_ID
from .yaml_style import as_yaml

INTRODUCTION = """\
Play games of the Rummy family over HTTP.

1. Sign up with `POST /v1/players`, and send the token as `Authorization: Bearer TOKEN`.
2. Create a game with `POST /v1/games`.
3. Post any entry of the game's `legal_moves` to `/v1/games/{game_id}/moves`. While there is
   none, wait on the game's `/events` or `/stream`.

A body is read as JSON whatever its `Content-Type`, and an unknown field in it is an error. Times
are in UTC. Every error is an RFC 9457 problem with a stable `code`. A 4xx changes nothing; after
a 503 or a lost connection, send the request again with the same `Idempotency-Key`.

Nothing is renamed or removed. New fields, values and event types may come: skip what you do
not know.
"""
SECTIONS = ("openapi", "info", "servers", "security", "tags", "paths", "webhooks", "components")

_ID = f"^{ID.pattern}$"
PARAMETERS = {
    "game_id": ("path", "The `id` of a game.", _ID, GAME_ID),
    "tournament_id": ("path", "The `id` of a tournament.", _ID, TOURNAMENT_ID),
    "player_id": ("path", "The `id` of a player.", _ID, NORTH.id),
    "token_id": ("path", "The `id` of a token.", _ID, TOKEN_ID),
    "Idempotency-Key": (
        "header",
        "Makes a retry safe: for 24 hours, the same key and body get the first reply again. "
        "Use a new key, such as a UUID, for each new request.",
        f"^{IDEMPOTENCY_KEY.pattern}$",
        None,  # The viewer would send an example with every request.
    ),
    "Last-Event-ID": (
        "header",
        "Resume after this `seq`. It wins over `after`.",
        "^[0-9]{1,15}$",
        None,
    ),
}


@cache
def spec_as_yaml() -> str:
    return as_yaml(build_spec())


def build_spec() -> Json:
    plugin, samples = Plugin(), examples()
    spec = APISpec("Rommi", "1", "3.1.0", [plugin], servers=[{"url": "/"}])
    assert plugin.converter is not None
    add_schemas(spec, plugin.converter.resolve_nested_schema)
    _add_components(spec, samples)
    for resource in RESOURCES:
        spec.tag({"name": resource.name, "description": resource.description})
        for operation, handler in resource.operations:
            described = {"tags": [resource.name], **_describe(operation, handler, samples)}
            spec.path(operation.path, operations={operation.method.lower(): described})
    document = spec.to_dict() | {"webhooks": {"notice": {"post": _webhook(samples)}}}
    document["info"] |= {"description": INTRODUCTION}
    document["info"] |= {"license": {"name": "MIT", "identifier": "MIT"}}
    document["security"] = [{"token": []}, {}]  # Without a token, the caller is a spectator.
    return {section: document[section] for section in SECTIONS}


def _add_components(spec: APISpec, samples: Examples) -> None:
    scopes = " ".join(f"`{scope}`: {meaning}" for scope, meaning in SCOPES.items())
    about = f"From `POST /v1/players`, or by OAuth. A route names the scope that it needs. {scopes}"
    token = {"type": "http", "scheme": "bearer", "description": about}
    spec.components.security_scheme("token", token)
    for name, (place, description, pattern, example) in PARAMETERS.items():
        parameter = {"description": description, "schema": {"type": "string", "pattern": pattern}}
        spec.components.parameter(
            name, place, parameter | ({"example": example} if example else {})
        )
    for problem in samples["Problem"].values():
        status = problem["status"]
        spec.components.response(f"Error{status}", _error(status, problem), lazy=True)
    for named in samples.values():
        for name, value in named.items():
            spec.components.example(name, {"value": value}, lazy=True)


def _describe(operation: Operation, handler: Callable[..., Any], samples: Examples) -> Json:
    words = " ".join((inspect.getdoc(handler) or "").split())
    summary, _, description = words.partition(". ")
    described: Json = {"operationId": handler.__name__, "summary": summary.removesuffix(".")}
    if operation.lasting:
        description = f"{description} It needs a token that never expires.".strip()
    if description:
        described["description"] = description
    if operation.access in SCOPES:
        described["security"] = [{"token": [operation.access]}]
    elif operation.access != "anybody":
        described["security"] = [{"token": []}] if 401 in operation.errors else []
    parameters: list[Any] = re.findall(r"{(\w+)}", operation.path) + list(operation.headers)
    if operation.query:
        parameters.append({"in": "query", "schema": operation.query})
    if parameters:
        described["parameters"] = parameters
    if (body := operation.body) is not None:
        name = body.component if isinstance(body, Named) else type(body).__name__
        content = _json(name, samples) | ({"schema": body} if isinstance(body, Schema) else {})
        required = not isinstance(body, Schema) or any(f.required for f in body.fields.values())
        described["requestBody"] = {"required": required, "content": {"application/json": content}}
    return described | {"responses": _responses(operation, samples)}


def _webhook(samples: Examples) -> Json:
    (example,) = samples["WebhookNotice"].values()
    content = {"schema": reference("WebhookNotice"), "example": example}
    return {
        "operationId": "receive_notice",
        "summary": "A notice, as it is sent to a player's webhook",
        "description": "It is signed as the Standard Webhooks specification says.",
        "tags": ["webhooks"],
        "security": [],
        "parameters": [
            {"in": "header", "name": name, "required": True, "schema": {"type": "string"}}
            for name in ("webhook-id", "webhook-timestamp", "webhook-signature")
        ],
        "requestBody": {"required": True, "content": {"application/json": content}},
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "Switches the webhook off."},
            "default": {"description": "It is sent again later, with the same `webhook-id`."},
        },
    }


def _responses(operation: Operation, samples: Examples) -> Json:
    success: Json = {"description": HTTPStatus(operation.status).phrase}
    if operation.status == 201 and operation.reply in ("Game", "Tournament"):
        success["headers"] = _header("Location", "string", "Its path.")
    if operation.status != 204:
        success["content"] = _content(operation, samples)
    if operation.text and operation.media_type == "application/json":
        # As a second media type, it would turn a generated client's `Game` into `Game | string`.
        success["description"] += f". With `Accept: text/plain`: {operation.text}"
    elif operation.text:
        text = {"type": "string", "description": operation.text}
        success["content"]["text/plain"] = {"schema": text}
    responses: Json = {str(operation.status): success}
    if operation.may_be_empty:
        responses["204"] = {"description": operation.may_be_empty}
    errors = {400, 422, *operation.errors}
    errors |= {429, 503} if operation.access != "unlimited" else set()
    errors |= {401} if operation.access in (*SCOPES, "anybody") else set()
    errors |= {403} if operation.access in ("play", "account") else set()
    errors |= {404} if "{" in operation.path else set()
    errors |= {409} if "{game_id}" in operation.path else set()
    errors |= {413} if operation.body else set()
    return responses | {str(status): f"Error{status}" for status in sorted(errors)}


def _content(operation: Operation, samples: Examples) -> Json:
    media_type, text = operation.media_type, {"schema": {"type": "string"}}
    if operation.reply is None:
        return {media_type: text}
    if media_type == "application/json":
        return {media_type: _json(operation.reply, samples)}
    # OpenAPI 3.1 cannot describe the items of a stream, so an extension does.
    items = text | {"x-item-schema": reference(operation.reply)}
    if media_type == "text/event-stream":
        return {media_type: items | {"example": _message(*samples[operation.reply].values())}}
    return {media_type: items}


def _json(schema: str, samples: Examples) -> Json:
    return {"schema": reference(schema), "examples": {name: name for name in samples[schema]}}


def _message(item: Json) -> str:
    label = f"id: {item['seq']}" if "seq" in item else f"event: {item['type']}"
    return f"{label}\ndata: {json.dumps(item, separators=(',', ':'))}\n\n: heartbeat\n"


def _error(status: int, example: Json) -> Json:
    error: Json = {"description": ", ".join(f"`{c}`" for c in problems.CODES_BY_STATUS[status])}
    if status in (429, 503):
        error["headers"] = _header("Retry-After", "integer", "Seconds to wait.")
    content = {"schema": reference("Problem"), "example": example}
    return error | {"content": {problems.MEDIA_TYPE: content}}


def _header(name: str, type_: str, description: str) -> Json:
    return {name: {"description": description, "required": True, "schema": {"type": type_}}}


if __name__ == "__main__":
    sys.stdout.buffer.write(spec_as_yaml().encode())
