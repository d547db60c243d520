"""How cards and seats are written. Plain strings keep a long game quick to print."""

from collections.abc import Iterable
from typing import Any

import click

from rommi.domain.game import Json
from rommi.domain.game.cards import CARDS, names
from rommi.domain.game.state import Seat
from rommi.domain.plain_text import printable

MAX_NAME_LENGTH = 64

# Four colours, and none is black or white, so they read on any background.
_SUITS = {"C": ("♣", "green"), "D": ("♦", "yellow"), "H": ("♥", "red"), "S": ("♠", "blue")}
_JOKER_COLOUR = "magenta"


class Formatter:
    def __init__(self, *, suit_signs: bool, colour: bool) -> None:
        self._colour = colour
        self._cards = {name: self._card(name, suit_signs) for name in names(CARDS)}

    def styled(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self._colour else text

    def heading(self, text: str) -> str:
        return self.styled(text, bold=True, underline=True)

    def card(self, name: str) -> str:
        return self._cards[name]

    def cards(self, names: Iterable[str]) -> str:
        return " ".join(map(self._cards.__getitem__, names)) or "nothing"

    def melds(self, melds: Iterable[Iterable[str]]) -> str:
        return " | ".join(map(self.cards, melds)) or "no melds"

    def player(self, player: Json) -> str:
        return self.styled(printable(player["name"], MAX_NAME_LENGTH), bold=True)

    def _card(self, name: str, suit_signs: bool) -> str:
        sign, colour = _SUITS.get(name[-1], (name[-1], _JOKER_COLOUR))
        written = (name[:-1] + sign).replace("T", "10") if suit_signs else name
        return self.styled(written, fg=_JOKER_COLOUR if name.startswith("JK") else colour)


def seat_name(number: int, seat: Seat) -> str:
    """Names need not be unique, so the seat's number goes with each."""
    if seat.taken:
        name = seat.player.name if seat.player else f"bot:{seat.bot}"
    else:
        name = "reserved" if seat.reserved_for else "open"
    return f"{printable(name, MAX_NAME_LENGTH)} ({number})"
