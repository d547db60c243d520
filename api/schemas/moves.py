"""Moves, alone or in a batch."""

from functools import lru_cache
from typing import Any

import orjson
from marshmallow import Schema, ValidationError, fields, validate

from rommi.domain.game import Json, Move
from rommi.domain.game.moves import MOVES

from .fields import CardName, Named, Request, Tagged, about, one_of, tag, whole

LONGEST_BATCH = 32
LONGEST_REMEMBERED = 200


def _card() -> CardName:
    return CardName(required=True)


def _meld_id() -> fields.Integer:
    return fields.Integer(required=True, strict=True, metadata=about("The `id` of a meld."))


class Versioned(Request):
    expected_version = whole(
        0,
        allow_none=True,
        metadata=about("Refuse unless the game has this `version`. Not inside `moves`."),
    )


class DrawMove(Versioned):
    """Draw the top card of the stock or of the discard pile."""

    type = tag("draw")
    source = one_of(["stock", "discard"], required=True)


class MeldMove(Versioned):
    """Lay down a set or a run. Its cards may come in any order."""

    type = tag("meld")
    cards = fields.List(_card(), required=True, metadata={"minItems": 3, "maxItems": 13})


class LayOffMove(Versioned):
    """Add a card to a meld on the table."""

    type = tag("lay_off")
    card = _card()
    meld = _meld_id()


class SwapJokerMove(Versioned):
    """Put a card in the place of the joker that stands for it, and take the joker."""

    type = tag("swap_joker")
    card = _card()
    meld = _meld_id()


class DiscardMove(Versioned):
    """End the turn."""

    type = tag("discard")
    card = _card()


class KnockMove(Versioned):
    """Gin: discard a card and show the hand."""

    type = tag("knock")
    card = _card()
    melds = fields.List(
        fields.List(_card()), metadata=about("Leave it out for the least deadwood.")
    )


class PassMove(Versioned):
    """Gin: decline the first upcard."""

    type = tag("pass")


class ResignMove(Versioned):
    """Give up the game, in turn or not."""

    type = tag("resign")


MOVE_SCHEMAS: dict[str, Schema] = {
    "draw": DrawMove(),
    "meld": MeldMove(),
    "lay_off": LayOffMove(),
    "swap_joker": SwapJokerMove(),
    "discard": DiscardMove(),
    "knock": KnockMove(),
    "pass": PassMove(),
    "resign": ResignMove(),
}


_ANY_MOVE = Tagged("Move", MOVE_SCHEMAS)


class OneMove(Named):
    """Loads as a move and the version that it expects."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        text = orjson.dumps(value)
        return _remembered(text) if len(text) <= LONGEST_REMEMBERED else _loaded(text)


class MoveBatch(Versioned):
    """Several moves, all or none. Nothing may follow a draw from the stock."""

    moves = fields.List(OneMove("Move"), required=True, validate=validate.Length(1, LONGEST_BATCH))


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


def _loaded(text: bytes) -> tuple[Move, int | None]:
    body = _ANY_MOVE.deserialize(orjson.loads(text))
    kind, version = MOVES[body.pop("type")], body.pop("expected_version", None)
    return kind(**{name: _frozen(value) for name, value in body.items()}), version


# A few hundred bodies make up nearly all moves, and checking one costs more than playing it.
_remembered = lru_cache(maxsize=8192)(_loaded)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
