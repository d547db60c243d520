"""Comparing JSON strictly: `true` is not 1, and no field may be added or left out."""

import json
from typing import Any

MAX_SHOWN_LENGTH = 80


def difference(expected: Any, found: Any, path: str = "") -> str | None:
    """The first place at which `found` is not `expected`, in words."""
    if type(found) is type(expected):
        if type(expected) is dict:
            return _between_objects(expected, found, path)
        if type(expected) is list and len(found) == len(expected):
            return _between_lists(expected, found, path)
        if type(expected) is not list and found == expected:
            return None
    return f"{path} is {shown(found)}, but should be {shown(expected)}"


def shown(value: object) -> str:
    """A value from a record, escaped and cut to a length that fits in a message."""
    text = ""
    for part in json.JSONEncoder(default=repr, check_circular=False).iterencode(value):
        text += part
        if len(text) > MAX_SHOWN_LENGTH:
            return f"{text[:MAX_SHOWN_LENGTH]}..."
    return text


def _between_objects(expected: dict[str, Any], found: dict[str, Any], path: str) -> str | None:
    prefix = path and f"{path}."
    for key, value in expected.items():
        if key not in found:
            return f"{prefix}{key} is missing"
        if differs := difference(value, found[key], prefix + key):
            return differs
    if len(found) == len(expected):
        return None
    extra = next(key for key in found if key not in expected)
    return f"the field {shown(f'{prefix}{extra}')} does not belong"


def _between_lists(expected: list[Any], found: list[Any], path: str) -> str | None:
    for index, pair in enumerate(zip(expected, found, strict=True)):
        if differs := difference(*pair, f"{path}[{index}]"):
            return differs
    return None
