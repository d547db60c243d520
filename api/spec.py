"""The OpenAPI document, made from the routes and their schemas. `make spec` writes it."""

import inspect
import json
import re
import sys
from collections.abc import Callable, Mapping
from functools import cache
from http import HTTPStatus
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from rommi.domain.game import Json

from . import problems
from .resource import Operation
from .routes import RESOURCES
from .schemas import events, games, health, moves, players, problem, records, rules
from .schemas.fields import Named
from .spec_examples import examples

INTRODUCTION = """\
Play Basic Rummy and Gin over HTTP. Sign up with `POST /v1/players`, create a game, and post any
entry of its `legal_moves`.

- A card is a rank (`A 2-9 T J Q K`) and a suit (`C D H S`), as in `TH`. A joker is `JK`; on the
  table it is `JK:5H` in a run and `JK:5` in a set.
- A body is read as JSON whatever its `Content-Type`. An unknown field in a request is an error.
- Replies may gain fields, and errors may gain codes. Nothing is renamed or taken away.
"""
REPLIES: tuple[type[Schema], ...] = (
    problem.Problem,
    players.NewPlayer,
    players.NewToken,
    players.Profile,
    players.Leaderboard,
    players.Notice,
    games.Game,
    games.GameList,
    games.MoveReply,
    events.EventList,
    records.Record,
    records.KeyList,
    rules.VariantList,
    rules.BotList,
    health.Health,
)
HEADERS = {
    "Idempotency-Key": (
        "Makes a retry safe: for 24 hours, the same key and body get the first reply again.",
        "^[ -~]{1,255}$",
    ),
    "Last-Event-ID": ("Resume after this `seq`. It wins over `after`.", "^[0-9]{1,15}$"),
}


@cache
def spec_as_yaml() -> str:
    plain = json.loads(json.dumps(build_spec()))  # No shared objects, so no YAML anchors.
    return yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, width=100)


def build_spec() -> Json:
    plugin = MarshmallowPlugin()
    spec = APISpec("Rommi", "1", "3.1.0", [plugin], info={"description": INTRODUCTION})
    assert plugin.converter is not None
    plugin.converter.add_attribute_function(_named_component)  # type: ignore[no-untyped-call]
    _add_components(spec, plugin.converter.resolve_nested_schema)
    samples = examples()
    for status in problems.CODES_BY_STATUS:
        spec.components.response(_error_name(status), _error(status, samples), lazy=True)
    for resource in RESOURCES:
        spec.tag({"name": resource.name, "description": resource.description})
        for operation, handler in resource.operations:
            described = {"tags": [resource.name], **_describe(operation, handler, samples)}
            spec.path(operation.path, operations={operation.method.lower(): described})
    return spec.to_dict()


def _add_components(spec: APISpec, register: Callable[[Any], Json]) -> None:
    def union(name: str, members: Mapping[str, Schema]) -> None:
        mapping = {tag: register(schema)["$ref"] for tag, schema in members.items()}
        one_of = [{"$ref": reference} for reference in mapping.values()]
        discriminator = {"propertyName": "type", "mapping": mapping}
        spec.components.schema(name, {"oneOf": one_of, "discriminator": discriminator})

    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    union("Move", moves.MOVE_SCHEMAS)
    union("Event", events.EVENT_SCHEMAS)
    spec.components.schema("MoveRequest", {"oneOf": [_ref("Move"), register(moves.MoveBatch)]})
    for schema in REPLIES:
        register(schema)


def _named_component(converter: Any, field: Any, **known: Any) -> Json:
    return _ref(field.component) if isinstance(field, Named) else {}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _describe(operation: Operation, handler: Callable[..., Any], samples: Json) -> Json:
    summary, _, description = (inspect.getdoc(handler) or "").partition("\n\n")
    described: Json = {"operationId": handler.__name__, "summary": summary}
    if description:
        described["description"] = description.replace("\n", " ")
    if parameters := _parameters(operation):
        described["parameters"] = parameters
    if (body := operation.body) is not None:
        name = body.component if isinstance(body, Named) else type(body).__name__
        content = {
            "schema": _ref(name) if isinstance(body, Named) else body,
            "example": samples[name],
        }
        required = not isinstance(body, Schema) or any(f.required for f in body.fields.values())
        described["requestBody"] = {"required": required, "content": {"application/json": content}}
    described["responses"] = _responses(operation, samples)
    if operation.access in ("player", "anybody"):
        described["security"] = [{"token": []}] + ([{}] if operation.access == "anybody" else [])
    return described


def _parameters(operation: Operation) -> list[Json]:
    parameters: list[Json] = [
        {"in": "path", "name": name, "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", operation.path)
    ]
    if operation.query:
        parameters.append({"in": "query", "schema": operation.query})
    for name in operation.headers:
        description, pattern = HEADERS[name]
        schema = {"type": "string", "pattern": pattern}
        parameters.append(
            {"in": "header", "name": name, "description": description, "schema": schema}
        )
    return parameters


def _responses(operation: Operation, samples: Json) -> Json:
    content = {operation.media_type: _content(operation, samples)}
    responses: Json = {
        str(operation.status): {
            "description": HTTPStatus(operation.status).phrase,
            "content": content,
        }
    }
    if operation.may_be_empty:
        responses["204"] = {"description": operation.may_be_empty}
    errors = {400, *operation.errors}
    errors |= {429, 503} if operation.access != "unlimited" else set()
    errors |= {401} if operation.access in ("player", "anybody") else set()
    errors |= {404} if "{" in operation.path else set()
    errors |= {413, 422} if operation.body else {422} if operation.query else set()
    return responses | {str(status): _error_name(status) for status in sorted(errors)}


def _content(operation: Operation, samples: Json) -> Json:
    if operation.reply is None:
        return {"schema": {"type": "string"}}
    sample = samples[operation.reply]
    if operation.media_type == "application/json":
        return {"schema": _ref(operation.reply), "example": sample}
    line = json.dumps(sample, separators=(",", ":"))
    streamed = operation.media_type == "text/event-stream"
    return {
        "x-item-schema": _ref(operation.reply),  # OpenAPI 3.1 has no word for a stream's items.
        "example": f"data: {line}\n\n" if streamed else f"{line}\n",
    }


def _error_name(status: int) -> str:
    return f"Error{status}"


def _error(status: int, samples: Json) -> Json:
    content: Json = {"schema": _ref("Problem")}
    if samples["Problem"]["status"] == status:
        content["example"] = samples["Problem"]
    error: Json = {
        "description": ", ".join(f"`{code}`" for code in problems.CODES_BY_STATUS[status]),
        "content": {problems.MEDIA_TYPE: content},
    }
    if status in (429, 503):
        wait = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
        error["headers"] = {"Retry-After": wait}
    return error


if __name__ == "__main__":
    sys.stdout.buffer.write(spec_as_yaml().encode())
