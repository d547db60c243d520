"""Which of the differences between two moves is given as the reason."""

from collections.abc import Iterable
from typing import NamedTuple

# A weight is roughly what a difference is worth in the points of a hand.
WINS = 1000
ENDS_THE_DEAL = 500
JOKER_HELD = 30
MELD = 10
LAY_OFF = 8
BONUS = 8
JOKER_MELDED = 7
KNOWN_WANT = 5
CARD_SHED = 3
OUT = 3
OPENING = 2
RANK_THROWN = 2
MELD_RISKED = 1
WORTH_NAMING = 2


class Reason(NamedTuple):
    weight: int
    words: str


def weightiest(reasons: Iterable[Reason]) -> Reason | None:
    """Of equals, the first."""
    named = (each for each in reasons if each.weight >= WORTH_NAMING)
    return max(named, key=lambda each: each.weight, default=None)
