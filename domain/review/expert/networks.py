"""What the experts in Gin and in Basic Rummy share: both ask the bot's networks."""

from abc import abstractmethod
from functools import cached_property

from ...bots.expert.memory import Memory
from ...bots.expert.network import CERTAIN
from ...bots.expert.standing import Standing, chance_at
from ...game import Json, Move, parse_move
from ...game.cards import CARDS, JOKER, Cards, cards_named
from ...game.deadwood import cards_of
from ...game.moves import Discard
from ..position import Line
from .base import Expert


class NetworkExpert(Expert):
    @cached_property
    def memory(self) -> Memory:
        return Memory(self.view, self.events)

    @property
    @abstractmethod
    def standing(self) -> Standing: ...

    @abstractmethod
    def ways(self) -> list[tuple[Json, float]]:
        """The bot's own moves, with their worths."""

    @abstractmethod
    def loose(self, hand: Cards) -> Cards:
        """The cards that are in no meld."""

    def options(self) -> list[tuple[Move, float | None]]:
        return [
            (parse_move(move), None if abs(worth) == CERTAIN else self.chance(worth))
            for move, worth in sorted(self.ways(), key=lambda way: -way[1])
        ]

    def chance(self, worth: float) -> float:
        return chance_at(self.standing.scale, worth)

    def stock_cards(self) -> Cards:
        stock, deal = self.memory.stock(), self.view["deal"]
        if stock.blind:
            return cards_of(stock.unseen) + (JOKER,) * (stock.jokers > 0)
        if stock.then:
            return (CARDS[stock.then[0]],)
        return cards_named(deal["discard"]) if self.view["rules"]["empty_stock"] != "block" else ()

    def is_close_call(self, best: Line, played: Line) -> bool:
        """Only another discard, of a card that breaks no meld."""
        hand, last = played.before_last.current_deal.hand, played.moves[-1]
        if not best.outcome == played.outcome == "open" or not isinstance(last, Discard):
            return False
        return hand == best.before_last.current_deal.hand and last.card in self.loose(hand)
