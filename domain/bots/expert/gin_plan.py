"""The choices of a turn of Gin: what to draw, what to discard, and whether to knock."""

from typing import NamedTuple

from .gin_features import STARTS, GinObservation, deadwood, describe
from .masks import GLANCE, each, outs, points, shortlist
from .network import DRAW, KEEP, KNOCK, Network, evaluate

GIN = 100.0  # Higher than any value that the network gives.


class Ending(NamedTuple):
    worth: float
    discard: int
    knock: bool


def best_ending(
    network: Network, observation: GinObservation, hand: int, taken: int, width: int
) -> Ending:
    """How to end a turn with these eleven cards."""
    best = Ending(-GIN, 0, False)
    for discard in _discards(hand, taken, width):
        left = points(deadwood(hand ^ discard))
        if left == 0:
            return Ending(GIN, discard, True)
        worth = evaluate(network, describe(observation, hand ^ discard, discard))
        if worth[KEEP] > best.worth:
            best = Ending(worth[KEEP], discard, False)
        if left <= observation.knock_limit and worth[KNOCK] > best.worth:
            best = Ending(worth[KNOCK], discard, True)
    return best


def wants_top(
    network: Network, observation: GinObservation, hand: int, top: int, shed: int
) -> bool:
    """Whether the top discard is better than a card from the stock."""
    # Taking back one's own discards for no meld could go on for ever.
    if top & shed and not top & outs(hand, STARTS):
        return False
    by_stock = evaluate(network, describe(observation, hand, 0))[DRAW]
    return best_ending(network, observation, hand | top, top, GLANCE).worth > by_stock


def _discards(hand: int, taken: int, width: int) -> list[int]:
    dead = deadwood(hand)
    if dead.bit_count() > 4:
        return shortlist(dead & ~taken, width)
    # Close to gin, the best discard may come from a meld, so melded cards are tried too.
    allowed = [1 << card for card in each(hand & ~taken)]
    spare = [card for card in allowed if deadwood(hand ^ card).bit_count() <= dead.bit_count()]
    return spare if spare else allowed
