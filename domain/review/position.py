"""A position with what led to it, and a way to play the turn from there."""

from typing import Literal, NamedTuple

from ..game import Game, Json, Move, event_view, evolve
from ..game.cards import Cards, points
from ..game.deadwood import arrange
from ..game.events import DealEnded, Entry
from ..game.moves import Discard, Knock
from ..game.play import make_move


class Position(NamedTuple):
    game: Game
    events: list[Json]  # Those of the deal, as the seat in turn saw them.

    def after(self, move: Move) -> "Position":
        """After a move that does not end the turn."""
        game, events = self.game, self.events.copy()
        for event in make_move(game, move):
            game = evolve(game, event)
            events.append(event_view(Entry(game.version, 0, event), game.turn))
        return Position(game, events)


class Line(NamedTuple):
    """The moves of a turn after its draw, and what they leave."""

    moves: tuple[Move, ...]
    kept: Cards
    table: tuple[Cards, ...]
    outcome: Literal["won", "knocked", "blocked", "open"]
    worth: float  # In the expert's units.


def ending_of(game: Game, move: Move) -> str | None:
    """Why the move ends the deal, if it does. Never ask about a knock: its result is hidden."""
    last = make_move(game, move)[-1]
    return last.reason if isinstance(last, DealEnded) else None


def ends_turn(game: Game, move: Move) -> bool:
    return isinstance(move, Discard | Knock) or ending_of(game, move) is not None


def deadwood_shown(kept: Cards, melds: tuple[Cards, ...]) -> int:
    """Of a knock. If it names no melds, the rules choose the best."""
    return points(kept) - sum(map(points, melds or arrange(kept).melds))
