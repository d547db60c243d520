"""How cards and seats are written."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.text import Text

from rommi.domain.game import Json

from ...terminal.plain_text import printable

LONGEST_NAME = 64

# Four colours, and none is black or white, so they read on any background.
_SUITS = {"C": ("♣", "green"), "D": ("♦", "yellow"), "H": ("♥", "red"), "S": ("♠", "blue")}
_JOKER_STYLE = "magenta"


@dataclass(frozen=True)
class Formatter:
    suit_signs: bool

    def card(self, name: str) -> Text:
        sign, colour = _SUITS.get(name[-1], (name[-1], _JOKER_STYLE))
        written = (name[:-1] + sign).replace("T", "10") if self.suit_signs else name
        return Text(written, _JOKER_STYLE if name.startswith("JK") else colour)

    def cards(self, names: Iterable[str]) -> Text:
        return Text(" ").join(map(self.card, names)) or Text("nothing")

    def melds(self, melds: Iterable[Iterable[str]]) -> Text:
        return Text(" | ").join(map(self.cards, melds)) or Text("no melds")


def seat_name(seat: Json) -> Text:
    """Names need not be unique, so the seat's number goes with each."""
    if seat["player"]:
        name = player_name(seat["player"])
    else:
        name = printable(f"bot:{seat['bot']}", LONGEST_NAME) if seat["bot"] else "open"
    return Text(f"{name} ({seat['seat']})", "bold")


def player_name(player: Json) -> str:
    return printable(player["name"], LONGEST_NAME)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
