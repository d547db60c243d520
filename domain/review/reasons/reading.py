"""How cards belong together at this table."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...game.cards import CARDS, JOKER, Card, Cards, cards_named, with_card, without
from ...game.melds import MeldRules, extended
from ...game.state import Deal
from ...pacing import pause
from ..position import Position
from .sight import Sight
from .words import named

MAX_CARDS_WITH_JOKERS = 15  # In a larger hand, jokers could lie in too many ways to try them all.


class Layout(NamedTuple):
    melds: tuple[Cards, ...]
    loose: Cards
    points: int  # Those that are left out of melds.

    def meld_with(self, card: Card) -> Cards | None:
        return next((meld for meld in self.melds if card in as_held(meld)), None)


class Reading:
    def __init__(self, position: Position) -> None:
        self.game, self.deal = position.game, position.game.current_deal
        self.sight = Sight(position)
        self.rules = self.game.variant.meld_rules
        facts = self.game.variant.deal_facts(self.deal, self.deal.hand)
        self._is_shown, self._table_scores = "best_melds" in facts, "table_points" in facts
        self._values = tuple([self.game.variant.value(card.in_hand, self.deal) for card in CARDS])
        self.table = tuple(meld.cards for meld in self.deal.melds)
        self.shown = self.layout(self.deal.hand)

    def layout(self, hand: Cards) -> Layout:
        """As the page shows the hand, or where it shows no melds, with the fewest points left."""
        if not self._is_shown:
            return _best_layout(self.rules, self._values, hand)
        facts = self.game.variant.deal_facts(self.deal, hand)
        melds = tuple(map(cards_named, facts["best_melds"]))
        loose = without(hand, *(card for meld in melds for card in meld))
        return Layout(melds, loose, facts["deadwood"])

    def points(self, cards: Cards) -> int:
        return sum([self._values[card] for card in cards])

    def table_points(self, deal: Deal) -> int:
        """What the seat's cards on the table score, in this position or a later one."""
        if not self._table_scores:
            return 0
        return int(self.game.variant.deal_facts(deal, None)["table_points"][self.deal.turn])

    def is_wild(self, card: Card) -> bool:
        return self.game.variant.is_wild(card, self.deal)

    def left(self, count: int) -> str:
        if self._is_shown:
            return f"{count} in deadwood"
        return f"{count} point{'s' * (count != 1)} outside melds"

    def outs(self, hand: Cards, table: Sequence[Cards]) -> dict[Card, set[Card]]:
        """The unseen cards that would bring loose ones into a meld, each with those it brings."""
        now, outs = self.layout(hand), {}
        stuck = {*now.loose} - self.openings(table) - {JOKER}
        for card in self.sight.unseen if now.loose else ():
            pause()
            more, brought = with_card(hand, card), set()
            is_idle = self._is_shown and self.game.variant.count(more, self.deal) >= now.points
            if not is_idle and len((then := self.layout(more)).loose) < len(now.loose):
                brought = {*beyond(now.loose, then.loose)}
            for meld in table:
                if card in self.rules.openings(meld):
                    brought |= stuck & self.openings([extended(meld, card)])
            if brought:
                outs[card] = brought
        return outs

    def openings(self, table: Sequence[Cards]) -> set[Card]:
        return {card for meld in table for card in self.rules.openings(meld)}

    def use_on(self, table: Sequence[Cards], card: Card, called: str) -> str | None:
        """What anybody could do with the card there."""
        for meld in table if "swap_joker" in self.game.variant.features else ():
            if card in self.rules.replacements(meld):
                return f"swap {called} for the joker in {named(meld)}"
        fits = (meld for meld in table if card in self.rules.openings(meld))
        return next((f"lay {called} off on {named(meld)}" for meld in fits), None)

    def melds_with(self, card: Card, others: Cards) -> list[Cards]:
        """Every meld that the card can make with some of the others, the plainest first."""
        melds = (meld for meld in self.rules.melds_in(with_card(others, card)) if card in meld)
        return sorted(melds, key=plainest_first)

    def partners(self, card: Card, others: Cards) -> set[Card]:
        """Those that need only one more card to make a meld with it."""
        return {each for each in others if self.rules.readings((card, each, JOKER))}


def plainest_first(cards: Cards) -> tuple[int, int]:
    """The fewest jokers, and then the longest."""
    return sum(card.is_joker for card in cards), -len(cards)


def as_held(cards: Cards) -> Cards:
    return tuple(card.in_hand for card in cards)


def beyond(cards: Cards, others: Cards) -> Cards:
    """The cards that the others lack."""
    return tuple((Counter(cards) - Counter(others)).elements())


@lru_cache(maxsize=4096)
def _best_layout(rules: MeldRules, values: tuple[int, ...], hand: Cards) -> Layout:
    """Of equals, the one with the longest first meld."""
    usable = hand[: len(hand) - hand.count(JOKER)] if len(hand) > MAX_CARDS_WITH_JOKERS else hand
    if not (melds := rules.melds_in(usable)):
        return Layout((), hand, sum([values[card] for card in hand]))
    card = min(min(meld) for meld in melds)
    layouts = []
    for meld in sorted((meld for meld in melds if card in meld), key=len, reverse=True):
        rest = _best_layout(rules, values, without(hand, *meld))
        layouts.append(rest._replace(melds=(meld, *rest.melds)))
    rest = _best_layout(rules, values, without(hand, card))
    layouts.append(Layout(rest.melds, with_card(rest.loose, card), rest.points + values[card]))
    return min(layouts, key=lambda layout: layout.points)
