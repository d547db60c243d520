"""Which cards of a hand of Basic Rummy are stuck: in no meld, and fit for none on the table."""

from typing import NamedTuple

from .bags import JOKER, Bag, natural_points, size, without
from .masks import (
    ACES,
    cached,
    down,
    highest,
    in_runs,
    outs,
    ranks,
    ranks_held_twice,
    unmatched,
    up,
)
from .openings import Openings, fitting, joined, lay_off, openings_on

# Going out is about the number of cards, and points only settle ties.
PER_CARD = 30


class HouseRules(NamedTuple):
    """The house rules that change how a hand is played."""

    starts: int
    multiple_melds: bool
    meld_before_lay_off: bool
    final_discard: bool
    rummy_bonus: bool
    distinct_suits: bool
    decks: int
    jokers: int


@cached
def stuck(hand: Bag, openings: Openings, starts: int, distinct_suits: bool) -> Bag:
    """The stuck cards, and the jokers that they leave to spare.

    This is an estimate, since jokers go to the first good use and not always to the best.
    """
    swapped = highest(hand.cards & openings.swaps)
    if swapped:
        hand = without(Bag(hand.cards, hand.duplicates, hand.jokers + 1), swapped)
    left = unmelded(hand, starts, distinct_suits)
    melded = hand.cards ^ left.cards
    if left.cards & fitting(openings):
        rest, openings = lay_off(openings, left.cards, starts)
        left = without(left, left.cards ^ rest)
    if not left.jokers:
        return left
    return _use_jokers(left, joined(openings, openings_on(melded, starts)), starts, distinct_suits)


def unmelded(hand: Bag, starts: int, distinct_suits: bool) -> Bag:
    """What is left of a hand after its melds of natural cards."""
    if not hand.duplicates:
        return Bag(unmatched(hand.cards, starts, PER_CARD), 0, hand.jokers)
    left = _without_plain_melds(hand, starts)
    if distinct_suits or not ranks(hand.duplicates) & ranks_held_twice(hand.cards):
        return left
    sets_last = _without_twin_sets(left)
    sets_first = _without_plain_melds(_without_twin_sets(hand), starts)
    return sets_first if cost(sets_first) < cost(sets_last) else sets_last


def cost(left: Bag) -> int:
    """How bad these leftovers are. A spare joker is worth about two cards."""
    return natural_points(left) + PER_CARD * (size(left) - 3 * left.jokers)


def twin_outs(hand: Bag) -> int:
    """The cards that make a set in which one card is there twice."""
    return (ranks(hand.duplicates) | ranks_held_twice(hand.cards)) * ACES & ~hand.duplicates


def _without_plain_melds(hand: Bag, starts: int) -> Bag:
    for _ in range(2):  # Once for each pack.
        hand = without(hand, hand.cards ^ unmatched(hand.cards, starts, PER_CARD))
    return hand


def _without_twin_sets(hand: Bag) -> Bag:
    in_sets = (ranks(hand.duplicates) & ranks_held_twice(hand.cards)) * ACES
    return Bag(hand.cards & ~in_sets, hand.duplicates & ~in_sets, hand.jokers)


def _use_jokers(left: Bag, openings: Openings, starts: int, distinct_suits: bool) -> Bag:
    while left.jokers and left.cards:
        cards, gaps = left.cards, outs(left.cards, starts)
        one_step_off = cards & (up(openings.above) | down(openings.below))
        if gaps:
            joins_three = gaps & up(cards) & down(cards) & (up(up(cards)) | down(down(cards)))
            gap = highest(joins_three or gaps)
            used = in_runs(cards | gap, starts) & cards or ranks(gap) * ACES & cards
            left = without(left, used | JOKER)
        elif left.duplicates and not distinct_suits:
            twin = highest(left.duplicates)
            left = without(without(left, twin | JOKER), twin)
        elif one_step_off:
            left = without(left, highest(one_step_off) | JOKER)
        elif left.jokers > 1:
            left = without(without(left, highest(cards) | JOKER), JOKER)
        else:
            break
    return left
