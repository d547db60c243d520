"""What a knock comes to, with lay-offs and undercuts."""

from typing import NamedTuple

from .gin_features import STARTS, Stakes, deadwood
from .masks import ACES, each, in_runs, melds_of_three, points, ranks_held_thrice
from .openings import Openings, fitting, joined, lay_off, openings_on
from .standing import KNOCKED, UNDERCUT, WENT_GIN, Result

# The network has an output for each band of the opponent's deadwood, which runs up to the next.
BANDS = (0, 3, 5, 7, 9, 11, 15, 21, 29, 39, 51, 75)


class Shown(NamedTuple):
    """A knocker's hand."""

    deadwood: int
    openings: Openings


def shown(hand: int) -> Shown:
    """With the least deadwood. Of equal arrangements, the rules prefer sets."""
    least, sets = points(deadwood(hand)), 0
    for rank in each(ranks_held_thrice(hand)):
        held = hand & ACES << rank
        for meld in [held] + melds_of_three(held, 0)[::-1]:  # noqa: RUF005, as numba cannot unpack
            if points(deadwood(hand ^ meld)) == least:
                hand, sets = hand ^ meld, sets | meld
                break
    return Shown(least, joined(openings_on(sets, 0), openings_on(in_runs(hand, STARTS), STARTS)))


def showdown(stakes: Stakes, knocker: int, knock: Shown, defence: int) -> Result:
    (own, table), least = knock, points(deadwood(defence))
    if own == 0:
        return Result(knocker, WENT_GIN, least + stakes.gin_bonus)
    laid = may_go = defence ^ lay_off(table, defence, STARTS)[0] if defence & fitting(table) else 0
    while laid:  # Every subset, since a card may do more in the defender's own melds.
        if not lay_off(table, laid, STARTS)[0]:
            least = min(least, points(deadwood(defence ^ laid)))
        laid = (laid - 1) & may_go
    if least > own:
        return Result(knocker, KNOCKED, least - own)
    return Result(1 - knocker, UNDERCUT, own - least + stakes.undercut_bonus)


def band_of(hand: int) -> int:
    left = points(deadwood(hand))
    return len([start for start in BANDS[1:-1] if start <= left])
