"""The places on the table where a card can be laid off."""

from typing import NamedTuple

from .masks import ACES, cached, down, each, in_runs, ranks, up


class Openings(NamedTuple):
    above: int  # The cards that go on the high end of a run.
    below: int
    fourth: int  # The cards that complete a set.


def fitting(openings: Openings) -> int:
    return openings.above | openings.below | openings.fourth


@cached
def with_melds(openings: Openings, melded: int, starts: int) -> Openings:
    """The table once these cards lie on it, in runs where they can and in sets otherwise."""
    runs = in_runs(melded, starts)
    return Openings(
        openings.above | up(runs) & up(up(starts)) & ~melded,
        openings.below | down(runs) & starts & ~melded,
        openings.fourth | ranks(melded ^ runs) * ACES & ~melded,
    )


def lay_off(openings: Openings, cards: int, starts: int) -> tuple[int, Openings]:
    """Lay off all that can be, one on another: the cards that are left, and the table then."""
    above, below, fourth = openings
    while cards & (above | below):
        laid = cards & above
        cards, above = cards ^ laid, above ^ laid | up(laid) & up(up(starts))
        laid = cards & below
        cards, below = cards ^ laid, below ^ laid | down(laid) & starts
    return cards & ~fourth, Openings(above, below, fourth & ~cards)


def all_but_one(openings: Openings, cards: int, starts: int) -> int:
    """Which of these cards to lay off if one of them has to be kept for the discard."""
    for card in each(cards):
        if not lay_off(openings, cards ^ 1 << card, starts)[0]:
            return cards ^ 1 << card
    return 0
