"""How the cards belong together, as far as the seat in turn can see."""

from collections.abc import Iterable

from ...game.cards import JOKER, Card, Cards, without
from ...game.deadwood import BITS, least_deadwood, mask_of
from ...game.variants.gin import MELD_RULES, Gin
from ...game.variants.rummy import Rummy
from ..judge import Judge
from ..position import loose_cards
from .words import named


class Reading:
    def __init__(self, judge: Judge) -> None:
        self.expert, self.deal, self.variant = judge.expert, judge.deal, judge.game.variant
        self.is_gin = isinstance(self.variant, Gin)
        self.rules = self.variant.meld_rules if isinstance(self.variant, Rummy) else MELD_RULES
        self.next_player = "your opponent" if len(judge.game.seats) == 2 else "the next player"

    def loose(self, hand: Cards) -> Cards:
        return loose_cards(self.variant, hand)

    def outs_with(self, card: Card, loose: Cards) -> list[Card]:
        """The unseen cards that make a meld with these, but not once this one has gone."""
        anyway = self.expert.outs(without(loose, card) if card in loose else loose)
        return [out for out in self.expert.outs(loose) if out not in anyway]

    def meld_with(self, card: Card, hand: Cards) -> Cards | None:
        melds = [meld for meld in self.rules.melds_in(hand) if card in meld]
        return min(melds, key=plainest_first, default=None)

    def partners(self, card: Card, cards: Cards) -> list[Card]:
        """Those that need only one more card to make a meld with it."""
        near = (each for each in dict.fromkeys(cards) if each is not JOKER)
        return [
            each
            for each in near
            if (each.rank == card.rank or each.suit == card.suit)
            and self.rules.readings((card, each, JOKER))
        ]

    def use_on(self, table: list[Cards], card: Card, called: str) -> str | None:
        """What anybody could do with the card there."""
        for meld in table:
            if card in self.rules.replacements(meld):
                return f"swap {called} for the joker in {named(meld)}"
        fits = (meld for meld in table if card in self.rules.openings(meld))
        return next((f"lay {called} off on {named(meld)}" for meld in fits), None)

    def openings(self, table: Iterable[Cards]) -> set[Card]:
        """The natural cards that fit, and that another player may have."""
        fitting = {card for meld in table for card in self.rules.openings(meld)}
        return fitting & {*self.expert.unseen, *self.expert.held_by_next}


def plainest_first(meld: Cards) -> tuple[int, int]:
    """The fewest jokers, and then the longest."""
    return sum(card.is_joker for card in meld), -len(meld)


def deadwood_with(hand: Cards, card: Card) -> int:
    """In Gin, once the card is taken and the best of the others is discarded."""
    held = mask_of(hand) | BITS[card]
    return min(least_deadwood(held ^ BITS[each]) for each in hand)
