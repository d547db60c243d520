"""Cards and names as a terminal shows them: with suit signs and colours, if it has those."""

from typing import Any

import click
from rich.cells import cell_len

from rommi.domain.game.cards import CARDS, names
from rommi.domain.narration import Formatter

# Four colours, and none is black or white, so they read on any background.
_SUITS = {"C": ("♣", "green"), "D": ("♦", "yellow"), "H": ("♥", "red"), "S": ("♠", "blue")}
_JOKER_COLOUR = "magenta"


class TerminalFormatter(Formatter):
    def __init__(self, *, suit_signs: bool, colour: bool) -> None:
        super().__init__()
        self._colour = colour
        self._cards = {name: self._card(name, suit_signs) for name in names(CARDS)}

    def styled(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self._colour else text

    def width(self, text: str) -> int:
        return cell_len(text)

    def card(self, name: str) -> str:
        return self._cards[name]

    def _card(self, name: str, suit_signs: bool) -> str:
        sign, colour = _SUITS.get(name[-1], (name[-1], _JOKER_COLOUR))
        written = (name[:-1] + sign).replace("T", "10") if suit_signs else name
        return self.styled(written, fg=_JOKER_COLOUR if name.startswith("JK") else colour)
