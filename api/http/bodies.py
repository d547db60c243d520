"""Reading a request's JSON body, whatever its Content-Type, and checking it against a schema."""

import json
from typing import Any
from wsgiref.types import WSGIEnvironment

import msgspec
from marshmallow import Schema, ValidationError
from marshmallow.fields import Field

from rommi.domain.game import Refusal
from rommi.domain.game.refusal import invalid

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 16


def read_json(environ: WSGIEnvironment) -> object:
    """The parsed body. An empty one is an empty object."""
    raw = read_whole(environ)
    try:
        text = raw.decode(json.detect_encoding(raw))
        body = msgspec.json.decode(text) if text.strip() else {}
    except UnicodeDecodeError as error:
        raise _malformed(f"it is not UTF-8 at byte {error.start}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _malformed(str(error)) from None
    if text.count("[") + text.count("{") > MAX_NESTING and _too_deep(body):
        raise _malformed(f"it is nested more than {MAX_NESTING} deep")
    return body


def read_whole(environ: WSGIEnvironment) -> bytes:
    if _declared_length(environ) > MAX_BODY_BYTES or len(raw := receive(environ)) > MAX_BODY_BYTES:
        raise Refusal("too_large", f"The body is larger than {MAX_BODY_BYTES // 1024} KiB.")
    return raw


def validated(shape: "Schema | Field[Any]", data: object) -> Any:
    try:
        return shape.load(data) if isinstance(shape, Schema) else shape.deserialize(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise _first_fault(error.messages) from None


def receive(environ: WSGIEnvironment) -> bytes:
    """The body, up to one byte past the limit, which shows that a chunked one is too long."""
    try:
        raw: bytes = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
    except TimeoutError:
        raise _malformed("the rest of it did not arrive in time") from None
    except Exception:  # Each WSGI server has errors of its own for this.
        raise _malformed("it is cut off, or its chunks are broken") from None
    # Gunicorn returns what has arrived, without an error, when the client closes early.
    if len(raw) < min(declared := _declared_length(environ), MAX_BODY_BYTES):
        raise _malformed(f"it is cut off after {len(raw)} of its {declared} bytes")
    return raw


def _declared_length(environ: WSGIEnvironment) -> int:
    return int(environ.get("CONTENT_LENGTH") or 0)


def _malformed(cause: str) -> Refusal:
    return Refusal("malformed_json", f"The body is not JSON: {cause}.")


def _too_deep(body: object) -> bool:
    level = [body]
    for _ in range(MAX_NESTING):
        level = [inner for outer in level for inner in _contents(outer)]
    return any(isinstance(value, list | dict) for value in level)


def _contents(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _first_fault(messages: Any) -> Refusal:
    """An unknown field comes first: it is most often the misspelling of one that is missing."""
    path: list[str] = []
    while isinstance(messages, dict):
        unknown = (item for item in messages.items() if item[1] == ["Unknown field."])
        key, messages = next(unknown, next(iter(messages.items())))
        if key != "_schema" or messages == ["Unknown field."]:
            path.append(str(key)[:60])
    return invalid(".".join(path) or "body", messages[0])
