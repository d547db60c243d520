"""What a review asks of a bot. Every chance here is the seat's chance of winning the game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from ...bots.objective import Race
from ...game import Game, Json, Move, Variant, game_view
from ...game.cards import Card, Cards
from ..position import Line, Outcome, Position


class Expert(ABC):
    """A bot in the place of the seat in turn. It is shown nothing but that seat's view."""

    def __init__(self, position: Position) -> None:
        game, self.events = position
        self.view = game_view(game, game.turn, stand_in=True)

    @staticmethod
    @abstractmethod
    def kind(game: Game) -> str:
        """The row of `fitted.json` for this table."""

    @staticmethod
    @abstractmethod
    def race(game: Json) -> Race:
        """What it takes to win the game, from a spectator's view of it."""

    @staticmethod
    @abstractmethod
    def quality(variant: Variant, hand: Iterable[Card]) -> int:
        """Higher for a better dealt hand."""

    @abstractmethod
    def options(self) -> list[tuple[Move, float | None]]:
        """The next moves that it weighs, the best first, and every legal one at a draw.

        A draw has its chance, or None if the card is known and the judge has to play it out.
        """

    @abstractmethod
    def ending(self, before_last: Game, last: Move) -> tuple[Outcome, float]:
        """Of a turn that ends with this move. `before_last` is this position or a later one."""

    @abstractmethod
    def stock_cards(self) -> Cards:
        """Those that a draw from the stock may bring, as far as the seat can tell."""

    @abstractmethod
    def is_close_call(self, best: Line, played: Line) -> bool:
        """Whether a large difference between two such lines is mostly the bot's noise."""
