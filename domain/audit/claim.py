"""One event of a record as untrusted JSON, with readers that check its fields."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from ..game import Json
from ..game.cards import CARDS, Card, Cards
from ..game.events import Player
from ..game.times import format_time, parse_time
from .comparison import shown
from .errors import Fault

Value = TypeVar("Value")
Reader = Callable[[Any], Value]
"""Gives the typed form of a JSON value, or raises ValueError with what it should have been."""

_CARDS = {card.name: card for card in CARDS}
_SURROGATE = re.compile("[\ud800-\udfff]")
_TIME = re.compile(r"[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")


@dataclass(frozen=True)
class Claim:
    seq: int
    fields: Json

    @classmethod
    def at_place(cls, seq: int, event: object) -> Self:
        """The event that stands where `seq` belongs, provided that it has that number."""
        if not isinstance(event, dict):
            raise Fault(seq, f"{shown(event)} is not an event.")
        claim = cls(seq, event)
        found = claim.read("seq", whole_number)
        if found > seq:
            raise claim.fault(f"It is missing: seq {shown(found)} stands in its place.")
        if found < seq:
            raise claim.fault(f"In its place stands another seq {shown(found)}.")
        return claim

    @property
    def type(self) -> str:
        return self.read("type", text)

    def read(self, name: str, reader: Reader[Value]) -> Value:
        """A field; one that is left out reads as null."""
        try:
            return reader(self.fields.get(name))
        except ValueError as wanted:
            found = shown(self.fields[name]) if name in self.fields else "missing"
            raise self.fault(f"Its {name} is {found}, and not {wanted}.") from None

    def fault(self, reason: str) -> Fault:
        return Fault(self.seq, reason)


def _of_type(kind: type[Value], wanted: str) -> Reader[Value]:
    def read(value: Any) -> Value:
        if type(value) is not kind:
            raise ValueError(wanted)
        return value

    return read


whole_number = _of_type(int, "a whole number")
flag = _of_type(bool, "true or false")
json_object = _of_type(dict, "an object")


def text(value: Any) -> str:
    if not isinstance(value, str) or _SURROGATE.search(value):
        raise ValueError("text")
    return value


def bytes_in_hex(value: Any) -> bytes:
    if not isinstance(value, str) or not re.fullmatch("[0-9a-f]{64}", value):
        raise ValueError("64 hex digits")
    return bytes.fromhex(value)


def time(value: Any) -> int:
    try:
        if isinstance(value, str) and _TIME.fullmatch(value):
            return parse_time(value)
    except ValueError:
        pass
    raise ValueError(f"a time like {format_time(0)}")


def card(value: Any) -> Card:
    if not isinstance(value, str) or value not in _CARDS:
        raise ValueError("a card")
    return _CARDS[value]


def player(value: Any) -> Player:
    try:
        return Player(text(json_object(value).get("id")), text(value.get("name")))
    except ValueError:
        raise ValueError("a player with an id and a name") from None


def optional(reader: Reader[Value]) -> Reader[Value | None]:
    return lambda value: None if value is None else reader(value)


def list_of(reader: Reader[Value]) -> Reader[tuple[Value, ...]]:
    def read(value: Any) -> tuple[Value, ...]:
        if not isinstance(value, list):
            raise ValueError("a list")
        try:
            return tuple(map(reader, value))
        except ValueError as wanted:
            raise ValueError(f"a list in which each item is {wanted}") from None

    return read


cards: Reader[Cards] = list_of(card)
