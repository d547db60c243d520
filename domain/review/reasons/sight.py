"""What the seat in turn knows of the cards that it does not hold."""

from collections import Counter
from collections.abc import Iterable

from ...game.cards import JOKER, Card, Cards, parse_card
from ..position import Position


class Sight:
    def __init__(self, position: Position) -> None:
        game, deal = position.game, position.game.current_deal
        # By seat: what it took from the pile and has not played, and what it discarded.
        held: list[Counter[Card]] = [Counter() for _ in game.seats]
        thrown: list[list[Card]] = [[] for _ in game.seats]
        self.knows_stock = False
        for event in position.events:
            if event["type"] == "stock_turned":
                self.knows_stock = not event["reshuffled"]
            elif names := event.get("cards") or event.get("card", "").split():
                cards, seat = [parse_card(each).in_hand for each in names], event["seat"]
                if event["type"] == "card_drawn":
                    held[seat] += Counter(cards)
                else:
                    held[seat] -= Counter(cards)
                if event["type"] == "card_discarded":
                    thrown[seat] += cards
        held[deal.turn] = Counter(deal.hand)
        table = [card.in_hand for meld in deal.melds for card in meld.cards]
        seen = sum(held, Counter([*deal.discard, *table, *filter(None, [deal.wild])]))
        following, pack = game.variant.next_seat(deal), game.variant.pack(len(held))

        self.unseen = Counter(card for card in pack if card is not JOKER) - seen
        self.held_by_next: Cards = tuple(sorted(held[following].elements()))
        self.thrown_by_next: Cards = tuple(thrown[following])
        self.next_player = "your opponent" if len(held) == 2 else "the next player"

    def copies(self, cards: Iterable[Card]) -> int:
        """How many of these are unseen, where a pack may have a card twice."""
        return sum(self.unseen[card] for card in cards)
