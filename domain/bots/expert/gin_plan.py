"""The ways to play a turn of Gin, each with its worth."""

from typing import NamedTuple

from .gin_features import STARTS, GinObservation, deadwood, describe
from .masks import GLANCE, each, outs, points, shortlist
from .network import CERTAIN, DRAW, KEEP, KNOCK, Network, best_of, evaluate


class Ending(NamedTuple):
    worth: float
    discard: int
    knock: bool


def endings(
    network: Network, observation: GinObservation, hand: int, taken: int, width: int
) -> list[Ending]:
    """The ways worth weighing to end a turn with these eleven cards. Gin is listed alone."""
    ways = []
    for discard in _discards(hand, taken, width):
        left = points(deadwood(hand ^ discard))
        if left == 0:
            return [Ending(CERTAIN, discard, True)]
        worth = evaluate(network, describe(observation, hand ^ discard, discard))
        ways.append(Ending(worth[KEEP], discard, False))
        if left <= observation.knock_limit:
            ways.append(Ending(worth[KNOCK], discard, True))
    return ways


def draw_worths(
    network: Network, observation: GinObservation, hand: int, top: int, shed: int
) -> tuple[float, float]:
    """The worth of drawing from the stock, and of taking the `top` of the pile."""
    by_stock = evaluate(network, describe(observation, hand, 0))[DRAW]
    # Taking back one's own discards for no meld could go on for ever.
    if top & shed and not top & outs(hand, STARTS):
        return by_stock, -CERTAIN
    return by_stock, best_of(endings(network, observation, hand | top, top, GLANCE)).worth


def _discards(hand: int, taken: int, width: int) -> list[int]:
    dead = deadwood(hand)
    if dead.bit_count() > 4:
        return shortlist(dead & ~taken, width)
    # Close to gin, the best discard may come from a meld, so melded cards are tried too.
    allowed = [1 << card for card in each(hand & ~taken)]
    spare = [card for card in allowed if deadwood(hand ^ card).bit_count() <= dead.bit_count()]
    return spare if spare else allowed
