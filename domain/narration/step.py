"""One event, with the game just after it."""

from typing import NamedTuple

from ..game import Game, Json, Viewer, game_view
from ..game.cards import names
from .formatting import Formatter


class Step(NamedTuple):
    """Hidden cards are read only through `event`, `view` and `hand`, which respect the viewer."""

    event: Json
    game: Game
    viewer: Viewer
    write: Formatter

    def view(self) -> Json:
        """Too slow to make for every move."""
        return game_view(self.game, self.viewer)

    def hand(self, seat: int) -> list[str] | None:
        return names(self.game.current_deal.hands[seat]) if self.viewer in (seat, "all") else None

    def meld(self, meld_id: int) -> str:
        return self.write.cards(names(self.game.current_deal.melds[meld_id].cards))

    def name(self, seat: int) -> str:
        return self.write.styled(self.write.seat(seat, self.game.seats[seat]), bold=True)

    def scores(self) -> str:
        scores = enumerate(self.game.scores)
        return ", ".join(f"{self.name(seat)} has {score}" for seat, score in scores)
