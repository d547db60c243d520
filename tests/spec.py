"""Checks replies against the committed `openapi.yaml`, and allows no undocumented field."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs
import yaml

SPEC_FILE = Path(__file__).parents[1] / "openapi.yaml"


@cache
def spec():
    return yaml.load(SPEC_FILE.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def check_reply(method, path, reply):
    operation = _operation(method, path)
    media_type = reply.headers.get_content_type()
    if operation is None:
        if reply.status >= 400 and method != "HEAD":
            assert media_type == "application/problem+json", reply.raw
            check({"$ref": "#/components/schemas/Problem"}, reply.json)
        return
    assert str(reply.status) in operation["responses"], (method, path, reply.status, reply.raw)
    response = resolved(operation["responses"][str(reply.status)])
    assert all(name in reply.headers for name in response.get("headers", ()))
    if reply.status == 204:
        return
    if f"`Accept: {media_type}`" in response["description"]:
        return
    content = response["content"][media_type]
    if media_type == "application/x-ndjson":
        for line in reply.raw.splitlines():
            check(content["x-item-schema"], json.loads(line))
    elif media_type.endswith("json"):
        check(content["schema"], reply.json)
    if reply.status >= 400:
        assert f"`{reply.code}`" in response["description"]


def check_item(path, item):
    content = _operation("GET", path)["responses"]["200"]["content"]["text/event-stream"]
    check(content["x-item-schema"], item)


def check(schema, value):
    _validator(schema["$ref"]).validate(value)


def resolved(node):
    if "$ref" not in node:
        return node
    *_, kind, name = node["$ref"].split("/")
    return spec()["components"][kind][name]


def _operation(method, path):
    for template, item in spec()["paths"].items():
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path):
            return item.get(method.lower())
    return None


@cache
def _validator(reference):
    """Here a field that the spec does not name is a fault: it could be a leak."""
    schemas = {
        name: {**schema, "additionalProperties": False} if "properties" in schema else schema
        for name, schema in spec()["components"]["schemas"].items()
    }
    whole = {"$ref": reference, "components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
