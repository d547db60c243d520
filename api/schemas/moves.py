"""Moves, alone or in a batch. The domain parses a move; its schema here is for the spec."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from rommi.domain.game import Json, Move, Refusal, parse_move
from rommi.domain.game.moves import MOVES

from .fields import CardName, Named, Request, about, one_of, tag, whole

MAX_BATCH = 32

_FIELDS: dict[str, Callable[..., Any]] = {
    "source": partial(one_of, ["stock", "discard"]),
    "count": partial(
        fields.Integer,
        metadata=about("500 Rummy: how many cards to take from the pile.") | {"minimum": 1},
    ),
    "card": CardName,
    "cards": partial(fields.List, CardName(), metadata={"minItems": 3, "maxItems": 13}),
    "meld": partial(fields.Integer, metadata=about("The `id` of a meld.")),
    "melds": partial(
        fields.List, fields.List(CardName()), metadata=about("Leave it out for the least deadwood.")
    ),
}


class Versioned(Request):
    expected_version = whole(
        0,
        allow_none=True,
        metadata=about("Refuse unless the game has this `version`. Not inside `moves`."),
    )


def _schema_of(kind: type[Move]) -> Schema:
    own = {
        field.name: _FIELDS[field.name](required=field.default is dataclasses.MISSING)
        for field in dataclasses.fields(kind)
    }
    name = f"{kind.type.title().replace('_', '')}Move"
    schema = Versioned.from_dict({"type": tag(kind.type), **own}, name=name)
    schema.__doc__ = kind.__doc__
    return schema()


MOVE_SCHEMAS = {name: _schema_of(kind) for name, kind in MOVES.items()}


class TextMove(Versioned):
    """A move as text, such as `draw stock`, `meld 4H JK:5H 6H` or `lay_off 7H 0`."""

    text = fields.String(required=True)


class OneMove(Named):
    """Loads as a move and the version that it expects."""

    _versioned, _text = Versioned(), TextMove()

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("Must be a JSON object.")
        body = dict(value)
        if (version := body.pop("expected_version", None)) is not None:
            self._versioned.load({"expected_version": version})
        text = self._text.load(body)["text"] if "text" in body and "type" not in body else None
        try:
            return parse_move(body if text is None else text), version
        except Refusal as refusal:
            field = refusal.facts["field"]
            fault = [refusal.detail.removeprefix(f"{field}: ")]
            raise ValidationError({field if text is None else "text": fault}) from None


class MoveBatch(Versioned):
    """Several moves, all or none. Nothing may follow a draw from the stock."""

    moves = fields.List(OneMove("AnyMove"), required=True, validate=validate.Length(1, MAX_BATCH))


class MoveRequest(OneMove):
    """Loads as the moves and the version that they expect."""

    _batch = MoveBatch()

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict) or "moves" not in value:
            move, version = super()._deserialize(value)
            return (move,), version
        batch: Json = self._batch.load(value)
        moves, versions = zip(*batch["moves"], strict=True)
        for index, version in enumerate(versions):
            if version is not None:
                fault = {"expected_version": ["Put this beside `moves`."]}
                raise ValidationError({"moves": {index: fault}})
        return moves, batch.get("expected_version")
