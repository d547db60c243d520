"""What becomes of a hand's points in the next few turns."""

from math import exp
from typing import NamedTuple

from .odds import Odds
from .shapes import Shape
from .traits import Traits

SHRINKING = 0.9  # In each turn, of the points that stay loose, as high cards give way to low.
CAUGHT = 0.25  # The share of the melds that are held back, and still are when a rival goes out.


class Ripe(NamedTuple):
    left: float  # What still counts against the hand.
    laid: float  # What it has put on the table,
    whole: float  # and what it does if it goes out.


def ripened(
    shape: Shape, odds: Odds, traits: Traits, turns: float, now: float, *, is_open: bool
) -> Ripe:
    """`now` is its count, and `is_open` says whether its seat has cards on the table."""
    seen, ready = turns / odds.unseen, odds.points(shape.melded + shape.wilds)
    count, laid, whole = 0.0, 0.0, float(ready)
    for card in shape.loose:
        outs, value = shape.outs[card], odds.value[card]
        outs = 0.5 * outs + 0.6 * seen * odds.promise(card) + 0.3 * odds.wilds * (outs > 0)
        stays = exp(-seen * outs - 0.036 * turns) * (0.1 if card in shape.covered else 1)
        count += stays * value
        laid += (1 - stays) * value * 1.3  # With its share of the card that completes its meld.
        whole += (1 - stays) * value + stays * odds.usual_value
    count *= SHRINKING**turns
    if traits.lays_melds:
        count, laid = count + CAUGHT * ready, laid + (1 - CAUGHT) * ready
        if not is_open and not traits.laid:  # The first melds may have to wait for more.
            to_open = odds.points(shape.melded) + 1.5 * odds.points(shape.covered)
            shut = exp(-turns * (0.1 + to_open / 125))
            count += shut * max(now * SHRINKING ** (turns / 2) - count, 0)
    else:
        count *= SHRINKING**turns  # Such a hand sheds its high cards twice as fast.
        shut = exp(-0.43 * turns / shape.turns_to_runs) if shape.turns_to_runs else 0
        count += shut * max(now * SHRINKING**turns - count, 0)
    return Ripe(count, laid, whole)
