"""What a seat's first melds count in Rommé, and the most that a hand can reach with them.

Jokers make thousands of melds out of one long suit. But a meld's value does not depend on which of
its cards they stand for, so the search goes through the few melds of a pack with no jokers.
"""

from bisect import bisect
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from ..card_counts import cards_in, counts_of, distinct
from ..cards import ACE, JOKER, KING, NATURALS, Cards, without
from ..melds import MeldRules

_MOST_FOR_A_CARD = 11


class _Pattern(NamedTuple):
    """A meld of natural cards, for any of which a joker may stand."""

    value: int
    size: int
    cards: int


def opening_value(meld: Cards) -> int:
    """A joker counts as the card that it stands for, and an ace 11, or 1 if it is low."""
    return _value(meld[0].rank, meld[1].rank, len(meld))


class Opening:
    """The first melds that one hand can lay, always keeping a card to discard."""

    def __init__(self, hand: Cards, rules: MeldRules) -> None:
        self._cards, self._jokers, self._room = counts_of(hand), hand.count(JOKER), len(hand) - 1
        self._rules = rules
        self._can_lay, self._fitting = cache(self._search), cache(self._filter)

    def reaches(self, total: int, first: Cards) -> bool:
        """Whether the hand can, beginning with this meld."""
        if (need := total - opening_value(first)) <= 0:
            return True
        used = counts_of(first)
        jokers = self._jokers - len(first) + used.bit_count()
        return self._can_lay(self._cards - used, jokers, self._room - len(first), need)

    def most(self, first: Cards = ()) -> int:
        def is_too_much(total: int) -> bool:
            if first:
                return not self.reaches(total, first)
            return not self._can_lay(self._cards, self._jokers, self._room, total)

        return bisect(range(1, _MOST_FOR_A_CARD * self._room + 1), False, key=is_too_much)

    def _search(self, cards: int, jokers: int, room: int, need: int) -> bool:
        """Whether at most `room` cards make melds that total `need`. The dearest is laid first."""
        held = distinct(cards)
        for value, size, pattern in self._fitting(jokers, room):
            if value * (room // 3) < need:
                break
            gaps = size - (pattern & held).bit_count()
            spare = min(jokers, size // 2) - gaps
            if spare >= 0 and value >= need:
                return True
            # It is quick to ask first whether the rest would do even with the whole hand.
            rest = room - size, need - value
            if spare >= 0 and self._can_lay(self._cards, jokers - gaps, *rest):
                for kept in _subsets(pattern & held, spare):
                    left = cards - (pattern & held) + kept
                    if self._can_lay(left, jokers - gaps - kept.bit_count(), *rest):
                        return True
        return False

    def _filter(self, jokers: int, room: int) -> list[_Pattern]:
        return [p for p, gaps in self._gaps if gaps <= jokers and 2 * gaps <= p.size <= room]

    @cached_property
    def _gaps(self) -> list[tuple[_Pattern, int]]:
        """Each pattern, with the number of its cards that the hand lacks."""
        held = distinct(self._cards)
        return [(each, (each.cards & ~held).bit_count()) for each in _patterns(self._rules)]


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


@cache
def _value(first: int, second: int, size: int) -> int:
    """Of the meld that begins with these two ranks."""
    is_run = first != second
    ranks = [(first - 1 + step * is_run) % KING + 1 for step in range(size)]
    total = sum([11 if rank == ACE else min(rank, 10) for rank in ranks])
    return total - 10 * (is_run and first == ACE)


@cache
def _patterns(rules: MeldRules) -> list[_Pattern]:
    melds = rules.melds_in(NATURALS)
    return sorted((_Pattern(opening_value(m), len(m), counts_of(m)) for m in melds), reverse=True)


@lru_cache(maxsize=1024)
def _subsets(cards: int, most: int) -> list[int]:
    sizes = range(most + 1)
    return [counts_of(some) for size in sizes for some in combinations(cards_in(cards), size)]
