"""One event, with the game as the viewer saw it just afterwards."""

from dataclasses import dataclass

from rich.text import Text

from rommi.domain.game import Json

from .formatting import Formatter, seat_name


@dataclass(frozen=True)
class Step:
    event: Json
    game: Json
    formatter: Formatter

    def name(self, seat: int) -> Text:
        return seat_name(self.game["seats"][seat])

    def hand(self, seat: int) -> list[str] | None:
        """A seat's cards, if the viewer may see them."""
        deal = self.game["deal"]
        hand = deal["hand"] if seat == self.game["you"] else None
        return deal["hands"][seat] if "hands" in deal else hand

    def scores(self) -> Text:
        scores = (
            Text.assemble(seat_name(seat), f" has {seat['score']}") for seat in self.game["seats"]
        )
        return Text(", ").join(scores)
