"""How cards and seats are written. Plain strings keep a long game quick to print."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..game import Json
from ..game.state import Seat
from ..plain_text import printable

MAX_NAME_LENGTH = 64


class Formatter:
    """Plain text. A subclass can add styles, and write cards in its own way."""

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._names = names or {}  # By a player's id, in place of the name in the log.

    def styled(self, text: str, **style: Any) -> str:
        return text

    def width(self, text: str) -> int:
        return len(text)

    def heading(self, text: str) -> str:
        return self.styled(text, bold=True, underline=True)

    def card(self, name: str) -> str:
        return name

    def cards(self, names: Iterable[str]) -> str:
        return " ".join(map(self.card, names)) or "nothing"

    def melds(self, melds: Iterable[Iterable[str]]) -> str:
        return " | ".join(map(self.cards, melds)) or "no melds"

    def player(self, player: Json) -> str:
        name = self._names.get(player["id"], player["name"])
        return self.styled(printable(name, MAX_NAME_LENGTH), bold=True)

    def seat(self, number: int, seat: Seat) -> str:
        """Names need not be unique, so the seat's number goes with each."""
        if seat.player:
            name = self._names.get(seat.player.id, seat.player.name)
        elif seat.taken:
            name = f"bot:{seat.bot}"
        else:
            name = "reserved" if seat.reserved_for else "open"
        return f"{printable(name, MAX_NAME_LENGTH)} ({number})"
