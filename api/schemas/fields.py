"""Strict fields: `1.9` is no integer, and `"yes"` is no boolean."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from rommi.domain.game.cards import Card, parse_card
from rommi.domain.game.refusal import quoted
from rommi.domain.game.times import parse_time

MAX_INTEGER = 2**53 - 1
MAX_WAIT_SECONDS = 30


class Request(Schema):
    """A request body. An unknown field is an error."""

    error_messages: ClassVar[dict[str, str]] = {"type": "Must be a JSON object."}  # type: ignore[misc]


class Open(Schema):
    """A query, or a reply: a reader ignores the fields that it does not know."""

    class Meta:
        unknown = EXCLUDE


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Number(fields.Float):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise ValidationError("Must be a number.")
        return super()._deserialize(value, *args, **kwargs)


class Word(fields.String):
    """A keyword or an id, in any letter case."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(value, *args, **kwargs).strip().lower()


class CardName(fields.Field[Card]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Card:
        try:
            return parse_card(value if isinstance(value, str) else quoted(value))
        except ValueError as error:
            raise ValidationError(str(error)) from None


class Moment(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        # The + of an offset arrives as a blank if the client did not escape it.
        repaired = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:\d\d)$", r"\1+\2", str(value))
        try:
            return parse_time(repaired)
        except ValueError:
            raise ValidationError("Must be a time such as 2026-01-31T12:00:00Z.") from None


class Named(fields.Field[Any]):
    """A value that the spec describes by the component of that name."""

    def __init__(self, component: str, **options: Any) -> None:
        super().__init__(**options)
        self.component = component


def about(description: str) -> dict[str, Any]:
    return {"description": description}


def between(minimum: int, maximum: int) -> validate.Range:
    return validate.Range(minimum, maximum, error="Must be from {min} to {max}.")


def whole(minimum: int, maximum: int = MAX_INTEGER, **options: Any) -> fields.Integer:
    options.setdefault("strict", True)
    return fields.Integer(validate=between(minimum, maximum), **options)


def wait(description: str, kind: type[fields.Float] = fields.Float) -> fields.Float:
    return kind(load_default=0, validate=between(0, MAX_WAIT_SECONDS), metadata=about(description))


def one_of(words: Iterable[str], **options: Any) -> Word:
    return Word(validate=validate.OneOf(list(words)), **options)


def tag(name: str) -> Word:
    return Word(required=True, validate=validate.Equal(name))


# The fields of replies, which are always there unless they say otherwise.


def _always(description: str, null: bool, **more: Any) -> dict[str, Any]:
    metadata = {**about(description), **more} if description else more
    return {"required": True, "allow_none": null, "metadata": metadata}


def text(description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(**_always(description, null))


def integer(description: str = "", *, null: bool = False) -> fields.Integer:
    return fields.Integer(**_always(description, null))


def number(description: str = "") -> fields.Float:
    return fields.Float(**_always(description, False))


def boolean(description: str = "") -> fields.Boolean:
    return fields.Boolean(**_always(description, False))


def time(description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(**_always(description, null, format="date-time"))


def word(words: Iterable[str], description: str = "", *, null: bool = False) -> Word:
    return one_of([*words], **_always(description, null))


def card(description: str = "") -> Named:
    return Named("Card", **_always(description, False))


def nested(schema: type[Schema], description: str = "", *, null: bool = False) -> fields.Nested:
    return fields.Nested(schema, **_always(description, null))


def many(item: "fields.Field[Any]", description: str = "", *, null: bool = False) -> Any:
    return fields.List(item, **_always(description, null))


def cards(description: str = "", *, null: bool = False) -> Any:
    return many(card(), description, null=null)


def sometimes(field: Any) -> Any:
    field.required = False
    return field
