"""The places on the table where a card can be laid off, or swapped for a joker."""

from typing import NamedTuple

from .masks import ACES, cached, down, highest, in_runs, ranks, up


class Openings(NamedTuple):
    above: int  # The cards that go on the high end of a run.
    below: int
    fourth: int  # The cards that complete a set.
    swaps: int  # The cards that free a joker.


NO_OPENINGS = Openings(0, 0, 0, 0)


def fitting(openings: Openings) -> int:
    return openings.above | openings.below | openings.fourth


def joined(one: Openings, other: Openings) -> Openings:
    return Openings(one[0] | other[0], one[1] | other[1], one[2] | other[2], one[3] | other[3])


@cached
def openings_on(melded: int, starts: int) -> Openings:
    """What fits on these cards, if they lie in runs where they can and in sets otherwise."""
    runs = in_runs(melded, starts)
    return Openings(
        up(runs) & up(up(starts)) & ~melded,
        down(runs) & starts & ~melded,
        ranks(melded ^ runs) * ACES & ~melded,
        0,
    )


def lay_off(openings: Openings, cards: int, starts: int) -> tuple[int, Openings]:
    """Lay off all that can be, one on another: the cards that are left, and the table then."""
    above, below, fourth, swaps = openings
    while cards & (above | below):
        laid = cards & above
        cards, above = cards ^ laid, above ^ laid | up(laid) & up(up(starts))
        laid = cards & below
        cards, below = cards ^ laid, below ^ laid | down(laid) & starts
    while cards & fourth:
        laid = highest(cards & fourth)
        cards, fourth = cards ^ laid, fourth & ~(ranks(laid) * ACES)
    return cards, Openings(above, below, fourth, swaps)
