"""The single moves of Basic Rummy on masks: which there are, and what each leaves."""

from typing import NamedTuple

from .bags import EMPTY, JOKER, Bag, minus, size, with_cards
from .masks import ACES, down, each, highest, melds_of_three, ranks, ranks_held_twice, up
from .openings import Openings, joined, openings_on
from .rummy_hand import HouseRules

# The kinds of step. The first four are also the indexes of the fields of `Openings`.
ABOVE, BELOW, FOURTH, SWAP, MELD, DISCARD, STOCK, PILE = range(8)


class Step(NamedTuple):
    kind: int
    cards: Bag  # What leaves the hand.
    faces: int  # What that counts as. A new set counts as its whole rank.


class Position(NamedTuple):
    """A seat's cards and the table, as they are or as a step would leave them."""

    hand: Bag
    openings: Openings
    opened: bool  # Whether the seat has put a card on the table.


def step_with(kind: int, card: int) -> Step:
    return Step(kind, with_cards(EMPTY, card), card)


def may_add(rules: HouseRules, position: Position) -> bool:
    return position.opened or not rules.meld_before_lay_off


def meld_steps(rules: HouseRules, hand: Bag) -> list[Step]:
    """The melds of three cards. A longer meld is one of these with cards laid off on it."""
    cards, steps = hand.cards, []
    for meld in melds_of_three(cards, rules.starts):
        is_set = ranks(meld).bit_count() == 1
        steps.append(Step(MELD, Bag(meld, 0, 0), ranks(meld) * ACES if is_set else meld))
    for number in each(0 if rules.distinct_suits else hand.duplicates):
        twin, rank = 1 << number, ACES << number % 13
        for third in each(cards & rank ^ twin):
            steps.append(Step(MELD, Bag(twin | 1 << third, twin, 0), rank))
        if hand.jokers and cards & rank == twin:
            steps.append(Step(MELD, Bag(twin, twin, 1), rank))
    if hand.jokers:
        _add_joker_melds(steps, rules, hand)
    return steps[:0] if rules.final_discard and size(hand) == 3 else steps


def _add_joker_melds(steps: list[Step], rules: HouseRules, hand: Bag) -> None:
    one, two, three = hand.cards, down(hand.cards), down(down(hand.cards))
    spare = hand.jokers > 1
    for number in each(ranks(one) if spare else ranks_held_twice(one)):
        held = one & ACES << number
        if held.bit_count() < 3:
            steps.append(Step(MELD, Bag(held, 0, 3 - held.bit_count()), ACES << number))
    starts = one | two | three if spare else one & two | two & three | one & three
    for number in each(starts & rules.starts & ~(one & two & three)):
        run = 1 << number | up(1 << number | up(1 << number))
        steps.append(Step(MELD, Bag(one & run, 0, 3 - (one & run).bit_count()), run))


def lay_off_step(position: Position, offered: int, unseen: int) -> Step:
    """The next of the `offered` cards to lay off, or a step of no cards.

    Runs come first, where a card makes room for the next. A joker comes last: where it leads to a
    card of the hand, or else where nobody can swap it.
    """
    hand, openings = position.hand, position.openings
    for kind in range(SWAP):
        fits = hand.cards & offered & openings[kind]
        if fits:
            return step_with(kind, highest(fits))
    if hand.jokers and offered & JOKER:
        for above, below in ((down(hand.cards), up(hand.cards)), (~unseen, ~unseen), (-1, -1)):
            if openings.above & above:
                return Step(ABOVE, Bag(0, 0, 1), highest(openings.above & above))
            if openings.below & below:
                return Step(BELOW, Bag(0, 0, 1), highest(openings.below & below))
        if openings.fourth:
            return Step(FOURTH, Bag(0, 0, 1), highest(openings.fourth))
    return Step(DISCARD, EMPTY, 0)


def after(rules: HouseRules, position: Position, step: Step) -> Position:
    """The position after a meld or a lay-off."""
    return Position(
        minus(position.hand, step.cards), openings_after(rules, position.openings, step), True
    )


def openings_after(rules: HouseRules, openings: Openings, step: Step) -> Openings:
    above, below, fourth, swaps = openings
    faces, wild = step.faces, step.cards.jokers > 0
    if step.kind == MELD and faces.bit_count() == 3:
        swaps |= faces ^ step.cards.cards
        return joined(Openings(above, below, fourth, swaps), openings_on(faces, rules.starts))
    if step.kind == MELD:
        fits = faces ^ step.cards.cards if rules.distinct_suits else faces
        return Openings(above, below, fourth | fits, swaps | fits * wild)
    if step.kind == FOURTH:
        fits = fourth & ranks(faces) * ACES
        return Openings(above, below, fourth ^ fits, swaps | fits * wild)
    if step.kind == ABOVE:
        above = above ^ faces | up(faces) & up(up(rules.starts))
    else:
        below = below ^ faces | down(faces) & rules.starts
    return Openings(above, below, fourth, swaps | faces * wild)


def meld_for(step: Step, melds: list[Openings]) -> int:
    """The first meld on the table that takes a lay-off or a swap."""
    return [openings[step.kind] & step.faces != 0 for openings in melds].index(True)
