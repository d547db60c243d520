"""Sorting a hand into the melds and lay-offs that take in most of it.

A bag is one integer with four bits for each card, and for each place where a meld can grow.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...game import Move
from ...game.cards import CARDS, JOKER, Cards
from ...game.melds import extended, kind_of
from ...game.moves import LayMeld, LayOff
from .odds import Odds

MAX_STEPS = 1500  # After this many, a search takes the first group that fits.
MAX_CARDS_WITH_ALL_JOKERS = 15
MAX_CHAIN = 4

_ONE = [1 << 4 * card.in_hand for card in CARDS]
_NATURALS = _ONE[JOKER] - 1
_FIRST_PLACE = JOKER + 1
_PLACES = 80
_GUARDS = sum(8 << 4 * slot for slot in range(_FIRST_PLACE + _PLACES))
_EVERY_PLACE = sum(1 << 4 * (_FIRST_PLACE + place) for place in range(_PLACES))


class Group(NamedTuple):
    """A new meld, or cards that are laid off one on another."""

    bag: int
    weight: int
    cards: Cards
    onto: int | None  # The meld on the table.
    meld: Cards  # As it then is.

    @property
    def moves(self) -> list[Move]:
        if self.onto is None:
            return [LayMeld(self.cards)]
        return [LayOff(card, self.onto) for card in self.cards]


Packing = tuple[Group, ...]


def cards_in(packing: Packing) -> Cards:
    return tuple([card for group in packing for card in group.cards])


def _bag_of(cards: Cards) -> int:
    return sum(map(_ONE.__getitem__, cards))


class Packer:
    """For one hand, and any part of it."""

    def __init__(self, hand: Cards, table: Sequence[Cards], odds: Odds) -> None:
        self._rules, self._steps = odds.rules, 0
        self._known: dict[int, tuple[int, Packing]] = {}
        if len(hand) > MAX_CARDS_WITH_ALL_JOKERS:
            hand = hand[: len(hand) - max(hand.count(JOKER) - 1, 0)]
        found: list[tuple[int, Cards, int | None, Cards]]
        found = [(0, meld, None, meld) for meld in odds.rules.melds_in(hand, thrifty=True)]
        held = _bag_of(hand)
        for onto, meld in enumerate(table):
            for end, cards, longer in self._chains(meld, held):
                place = _FIRST_PLACE + (2 * onto + end) % _PLACES
                found.append((1 << 4 * place, cards, onto, longer))
        groups: dict[int, Group] = {}
        for place, cards, at, meld in found:
            # Cards come first, then their points, and a joker that is not needed stays in the hand.
            weight = sum([-1 if card.is_joker else 100 + odds.value[card] for card in cards])
            bag = place + _bag_of(cards)
            # Of melds that differ only in what their jokers stand for, the highest is kept.
            if bag not in groups or cards[-1].rank > groups[bag].cards[-1].rank:
                groups[bag] = Group(bag, weight, cards, at, meld)
        self._groups = sorted(groups.values(), key=lambda group: -group.weight)
        self._by_lowest: dict[int, list[Group]] = defaultdict(list)
        self._in_any = 15 * _ONE[JOKER]
        for group in self._groups:
            self._by_lowest[_lowest(group.bag)].append(group)
            for card in group.cards:
                self._in_any |= 15 * _ONE[card]

    def best(self, cards: Cards) -> Packing:
        return self._best(_bag_of(cards) & self._in_any | _EVERY_PLACE)[1]

    def choices(self, cards: Cards, most: int) -> list[Packing]:
        """Good packings that take in different cards, the best first."""
        bag = _bag_of(cards) & self._in_any | _EVERY_PLACE
        found: dict[int, tuple[int, Packing]] = {}
        for group in [group for group in self._groups if _fits(group.bag, bag)][: 2 * most]:
            weight, rest = self._best(bag - group.bag)
            used = group.bag + sum([each.bag for each in rest])
            found.setdefault(used & _NATURALS, (weight + group.weight, (group, *rest)))
        ranked = sorted(found.values(), key=lambda each: -each[0])
        return [packing for _, packing in ranked[:most]] or [()]

    def _best(self, bag: int) -> tuple[int, Packing]:
        """The lowest card either stays out, or goes into a group with higher ones."""
        if not bag & _NATURALS:
            return 0, ()
        if (best := self._known.get(bag)) is None:
            card = _lowest(bag)
            for group in self._by_lowest[card]:
                if best and self._steps > MAX_STEPS:
                    break
                self._steps += 1
                if _fits(group.bag, bag):
                    weight, rest = self._best(bag - group.bag)
                    if best is None or weight + group.weight > best[0]:
                        best = weight + group.weight, (group, *rest)
            if best is None or self._steps <= MAX_STEPS:
                self._steps += 1
                without_it = self._best(bag - _ONE[card])
                best = without_it if best is None or without_it[0] > best[0] else best
            self._known[bag] = best
        return best

    def _chains(self, meld: Cards, held: int) -> Iterator[tuple[int, Cards, Cards]]:
        """Each with the end of the meld at which it lies, and the meld that it makes."""

        def grow(
            now: Cards, chain: Cards, left: int, end: int
        ) -> Iterator[tuple[int, Cards, Cards]]:
            for card in self._rules.openings(now):
                if left & 15 * _ONE[card]:
                    longer = extended(now, card)
                    at = int(kind_of(now) == "run" and longer[0] is card)
                    if not chain or at == end:
                        if not card.is_joker:
                            yield at, (*chain, card), longer
                        if len(chain) + 1 < MAX_CHAIN:
                            yield from grow(longer, (*chain, card), left - _ONE[card], at)

        return grow(meld, (), held, 0)


def _fits(part: int, bag: int) -> bool:
    return (bag | _GUARDS) - part & _GUARDS == _GUARDS


def _lowest(bag: int) -> int:
    return ((bag & -bag).bit_length() - 1) // 4
