"""Cards from two packs with jokers, which one mask cannot hold."""

from typing import NamedTuple

from .masks import PACK, points

JOKER = 1 << 52  # In a mask of cards to add or remove, this bit is one joker.


class Bag(NamedTuple):
    cards: int
    duplicates: int  # Those of `cards` that are there twice.
    jokers: int


EMPTY = Bag(0, 0, 0)


def size(bag: Bag) -> int:
    return bag.cards.bit_count() + bag.duplicates.bit_count() + bag.jokers


def natural_points(bag: Bag) -> int:
    return points(bag.cards) + points(bag.duplicates)


def all_points(bag: Bag) -> int:
    return natural_points(bag) + 15 * bag.jokers


def with_cards(bag: Bag, cards: int) -> Bag:
    duplicates = bag.duplicates | bag.cards & cards
    return Bag(bag.cards | cards & PACK, duplicates, bag.jokers + (cards >> 52))


def without(bag: Bag, cards: int) -> Bag:
    """The bag with one copy fewer of each of these cards."""
    jokers = bag.jokers - (cards >> 52)
    return Bag(bag.cards & ~cards | bag.duplicates, bag.duplicates & ~cards, jokers)


def minus(bag: Bag, part: Bag) -> Bag:
    left = without(without(bag, part.cards), part.duplicates)
    return Bag(left.cards, left.duplicates, bag.jokers - part.jokers)
