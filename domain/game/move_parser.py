"""Reading a move from its JSON body or from text. The API and `Table` both parse moves here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields

from .cards import Card, parse_card
from .moves import MOVES, Json, Move
from .refusal import invalid, quoted

Reader = Callable[[str, object], object]
"""From a field's path and its JSON value to its typed value, or a refusal."""

_NUMBER = re.compile(r"-?[0-9]{1,9}")
_FIELDS = {name: {field.name: field for field in fields(kind)} for name, kind in MOVES.items()}


def parse_move(move: object) -> Move:
    """Read a move from its body, or from text such as `discard KS` or `lay_off 7H 0`."""
    body = _body_of(move) if isinstance(move, str) else move
    if not isinstance(body, Mapping):
        raise invalid("move", f"{quoted(move)} is not a move.")
    name = _word(body.get("type"))
    if name not in MOVES:
        raise invalid("type", f"{quoted(body.get('type'))} is not one of {', '.join(MOVES)}.")
    wanted = _FIELDS[name]
    for key in body:
        if key != "type" and key not in wanted:
            raise invalid(f"{key!s:.60}", f"A {name} has no such field.")
    for key, field in wanted.items():
        if key not in body and field.default is MISSING:
            raise invalid(key, f"A {name} needs this field.")
    read = {key: _READERS[key](key, body[key]) for key in wanted if key in body}
    if read.get("source") == "stock" and read.get("count", 1) != 1:
        raise invalid("count", "The stock gives one card at a time.")
    return MOVES[name](**read)


def _body_of(text: str) -> Json:
    match text.lower().split():
        case ["draw" as kind, source]:
            return {"type": kind, "source": source}
        case ["draw" as kind, source, count] if _NUMBER.fullmatch(count):
            return {"type": kind, "source": source, "count": int(count)}
        case ["meld" as kind, *cards]:
            return {"type": kind, "cards": cards}
        case ["lay_off" | "swap_joker" as kind, card, meld] if _NUMBER.fullmatch(meld):
            return {"type": kind, "card": card, "meld": int(meld)}
        case ["discard" as kind, card]:
            return {"type": kind, "card": card}
        case ["knock" | "declare" as kind, card, *melds]:
            return {"type": kind, "card": card, "melds": [meld.split(",") for meld in melds]}
        case ["drop" | "pass" | "resign" as kind]:
            return {"type": kind}
    raise invalid("move", f"{quoted(text)} is not a move like `draw stock` or `lay_off 7H 0`.")


def _word(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def _source(path: str, value: object) -> str:
    if _word(value) not in ("stock", "discard"):
        raise invalid(path, f"{quoted(value)} is neither stock nor discard.")
    return _word(value)


def _card(path: str, value: object) -> Card:
    try:
        return parse_card(str(value))
    except ValueError as error:
        raise invalid(path, str(error)) from None


def _meld_id(path: str, value: object) -> int:
    if type(value) is not int:
        raise invalid(path, f"{quoted(value)} is not the number of a meld.")
    return value


def _count(path: str, value: object) -> int:
    if type(value) is not int or value < 1:
        raise invalid(path, f"{quoted(value)} is not a number of cards.")
    return value


def _list_of(read: Reader) -> Reader:
    def read_all(path: str, value: object) -> object:
        if not isinstance(value, list | tuple):
            raise invalid(path, f"{quoted(value)} is not a list.")
        return tuple(read(f"{path}.{index}", item) for index, item in enumerate(value))

    return read_all


_READERS: dict[str, Reader] = {
    "source": _source,
    "count": _count,
    "card": _card,
    "cards": _list_of(_card),
    "meld": _meld_id,
    "melds": _list_of(_list_of(_card)),
}
