"""What the seat in turn knows of the cards that it does not hold."""

from collections import Counter
from collections.abc import Iterable

from ...bots.sight import sight_of
from ...game import game_view
from ...game.cards import JOKER, Card, cards_named
from ..position import Position


class Sight:
    def __init__(self, position: Position) -> None:
        game, events = position
        seen = sight_of(game_view(game, game.turn, stand_in=True), events)
        following = game.variant.next_seat(game.current_deal)
        discards = (each for each in events if each["type"] == "card_discarded")
        turnings = [each for each in events if each["type"] == "stock_turned"]

        self.knows_stock = bool(turnings) and not turnings[-1]["reshuffled"]
        self.unseen = Counter(card for card in seen.unseen if card is not JOKER)
        self.held_by_next = seen.known[following]
        self.thrown_by_next = cards_named(e["card"] for e in discards if e["seat"] == following)
        self.next_player = "your opponent" if len(game.seats) == 2 else "the next player"

    def copies(self, cards: Iterable[Card]) -> int:
        """How many of these are unseen, where a pack may have a card twice."""
        return sum(self.unseen[card] for card in cards)
