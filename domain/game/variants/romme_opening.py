"""What a seat's first melds count in Rommé, and the most that a hand can reach with them."""

from collections import defaultdict
from functools import cached_property

from ..card_counts import counts_of, distinct, lowest
from ..cards import ACE, CARDS, JOKER, Card, Cards, without
from ..melds import MeldRules, has_low_ace

_VALUES = [11 if card.rank == ACE else min(card.rank, 10) for card in CARDS]
_NOTHING_TO_DISCARD = -1000


def opening_value(meld: Cards) -> int:
    """A joker counts as the card that it stands for, and an ace 11, or 1 if it is low."""
    return sum(map(_VALUES.__getitem__, meld)) - 10 * has_low_ace(meld)


class Opening:
    """The first melds that one hand can lay, always keeping a card to discard."""

    def __init__(self, hand: Cards, rules: MeldRules) -> None:
        self._hand, self._rules = hand, rules
        self._cards, self._jokers = counts_of(hand), hand.count(JOKER)
        self._known: dict[tuple[int, int, bool], int] = {}

    def reaches(self, total: int, first: Cards) -> bool:
        """Whether the hand can, beginning with this meld."""
        value = opening_value(first)
        return value >= total or value + self._most_after(first) >= total

    def most(self, first: Cards = ()) -> int:
        return (opening_value(first) if first else 0) + self._most_after(first)

    def _most_after(self, meld: Cards) -> int:
        used = counts_of(meld)
        return self._most(self._cards - used, self._jokers - len(meld) + used.bit_count(), False)

    def _most(self, cards: int, jokers: int, has_discard: bool) -> int:
        """The lowest card either stays in the hand, or goes into a meld with higher ones."""
        if not cards:
            return 0 if has_discard or jokers else _NOTHING_TO_DISCARD
        if (most := self._known.get((cards, jokers, has_discard))) is None:
            card, held = lowest(cards), distinct(cards)
            most = self._most(cards - counts_of([card]), jokers, True)
            for needed in range(jokers + 1):
                for meld, value in self._melds[card, needed].items():
                    if meld & held == meld:
                        rest = self._most(cards - meld, jokers - needed, has_discard)
                        most = max(most, value + rest)
            self._known[cards, jokers, has_discard] = most
        return most

    @cached_property
    def _melds(self) -> dict[tuple[Card, int], dict[int, int]]:
        """By its lowest card and its jokers, each meld's natural cards and their best value."""
        melds: dict[tuple[Card, int], dict[int, int]] = defaultdict(dict)
        for meld in self._rules.melds_in(self._hand):
            cards = counts_of(meld)
            alike = melds[lowest(cards), len(meld) - cards.bit_count()]
            alike[cards] = max(alike.get(cards, 0), opening_value(meld))
        return melds


def first_melds(hand: Cards, rules: MeldRules, total: int) -> list[Cards]:
    """One way to reach the total, if there is any, that is sparing with jokers."""
    if total <= 0:
        return []
    opening = Opening(hand, rules)
    ways = [m for m in rules.melds_in(hand) if len(m) < len(hand) and opening.reaches(total, m)]
    if not ways:
        return []
    meld = min(ways, key=lambda meld: (sum(card.is_joker for card in meld), -opening_value(meld)))
    return [meld, *first_melds(without(hand, *meld), rules, total - opening_value(meld))]
