"""What a seat can do, and the JSON body and the short text that stand for each move."""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, Literal

from .cards import Card, Cards, names, parse_card, spell
from .refusal import invalid, quoted

Json = dict[str, Any]
Source = Literal["stock", "discard"]

_MELD_ID = re.compile(r"-?[0-9]{1,9}")


@dataclass(frozen=True, repr=False)
class Move:
    type: ClassVar[str]

    def body(self) -> Json:
        """The move as it is posted."""
        return {"type": self.type}

    def __str__(self) -> str:
        return " ".join(map(str, self.body().values()))

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True, repr=False)
class Draw(Move):
    type = "draw"
    source: Source

    def body(self) -> Json:
        return {"type": self.type, "source": self.source}


@dataclass(frozen=True, repr=False)
class LayMeld(Move):
    type = "meld"
    cards: Cards

    def body(self) -> Json:
        return {"type": self.type, "cards": names(self.cards)}

    def __str__(self) -> str:
        return f"meld {spell(self.cards)}"


@dataclass(frozen=True, repr=False)
class LayOff(Move):
    type = "lay_off"
    card: Card
    meld: int

    def body(self) -> Json:
        return {"type": self.type, "card": self.card.name, "meld": self.meld}


@dataclass(frozen=True, repr=False)
class SwapJoker(Move):
    type = "swap_joker"
    card: Card
    meld: int

    def body(self) -> Json:
        return {"type": self.type, "card": self.card.name, "meld": self.meld}


@dataclass(frozen=True, repr=False)
class Discard(Move):
    type = "discard"
    card: Card

    def body(self) -> Json:
        return {"type": self.type, "card": self.card.name}


@dataclass(frozen=True, repr=False)
class Knock(Move):
    type = "knock"
    card: Card
    melds: tuple[Cards, ...] = ()

    def body(self) -> Json:
        shown = {"melds": [names(meld) for meld in self.melds]} if self.melds else {}
        return {"type": self.type, "card": self.card.name, **shown}

    def __str__(self) -> str:
        return " ".join(["knock", self.card.name, *(",".join(names(m)) for m in self.melds)])


@dataclass(frozen=True, repr=False)
class Pass(Move):
    type = "pass"


@dataclass(frozen=True, repr=False)
class Resign(Move):
    type = "resign"


MOVES: dict[str, type[Move]] = {
    kind.type: kind for kind in (Draw, LayMeld, LayOff, SwapJoker, Discard, Knock, Pass, Resign)
}
DRAW_FROM_STOCK, TAKE_DISCARD = Draw("stock"), Draw("discard")


def parse_move(move: object) -> Move:
    """Read a move from its body, or from text such as `discard KS` or `lay_off 7H 0`."""
    body = _body_of(move) if isinstance(move, str) else move
    if not isinstance(body, Mapping):
        raise invalid("move", f"{quoted(move)} is not a move.")
    name = body.get("type")
    if not isinstance(name, str) or name not in MOVES:
        raise invalid("type", f"{quoted(name)} is not one of {', '.join(MOVES)}.")
    wanted = {field.name: field for field in fields(MOVES[name])}
    for key in body:
        if key != "type" and key not in wanted:
            raise invalid(str(key), f"A {name} has no such field.")
    for key, field in wanted.items():
        if key not in body and field.default is MISSING:
            raise invalid(key, f"A {name} needs this field.")
    return MOVES[name](**{key: _read(key, body[key]) for key in wanted if key in body})


def _body_of(text: str) -> Json:
    match text.lower().split():
        case ["draw" as kind, source]:
            return {"type": kind, "source": source}
        case ["meld" as kind, *cards]:
            return {"type": kind, "cards": cards}
        case ["lay_off" | "swap_joker" as kind, card, meld] if _MELD_ID.fullmatch(meld):
            return {"type": kind, "card": card, "meld": int(meld)}
        case ["discard" as kind, card]:
            return {"type": kind, "card": card}
        case ["knock" as kind, card, *melds]:
            return {"type": kind, "card": card, "melds": [meld.split(",") for meld in melds]}
        case ["pass" | "resign" as kind]:
            return {"type": kind}
    raise invalid("move", f"{quoted(text)} is not a move like `draw stock` or `lay_off 7H 0`.")


def _read(field: str, value: object) -> Any:
    try:
        return _READERS[field](value)
    except ValueError as error:
        raise invalid(field, str(error)) from None


def _source(value: object) -> object:
    if value not in ("stock", "discard"):
        raise ValueError(f"{quoted(value)} is neither stock nor discard.")
    return value


def _card(value: object) -> Card:
    return parse_card(str(value))


def _meld_id(value: object) -> int:
    if type(value) is not int:
        raise ValueError(f"{quoted(value)} is not the number of a meld.")
    return value


def _list_of(read: Callable[[object], object]) -> Callable[[object], object]:
    def read_all(value: object) -> object:
        if not isinstance(value, list | tuple):
            raise ValueError(f"{quoted(value)} is not a list.")
        return tuple(map(read, value))

    return read_all


_READERS: dict[str, Callable[[object], object]] = {
    "source": _source,
    "card": _card,
    "cards": _list_of(_card),
    "meld": _meld_id,
    "melds": _list_of(_list_of(_card)),
}
