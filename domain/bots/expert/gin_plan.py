"""The ways to play a turn of Gin, each with its worth."""

from typing import NamedTuple

from .gin_features import STARTS, GinObservation, deadwood, describe, least_worth
from .masks import outs, points, singly
from .network import CERTAIN, DRAW, KEEP, KNOCK, Network, best_of, evaluate
from .standing import SURE, within, worth_if


class Ending(NamedTuple):
    worth: float
    discard: int
    knock: bool


def endings(network: Network, observation: GinObservation, hand: int, taken: int) -> list[Ending]:
    """The ways worth weighing to end a turn with these eleven cards. Gin is listed alone.

    A knock has the network's estimate, which serves for weighing a draw, and in training.
    """
    ways, stakes, standing = [], observation.stakes, observation.standing
    for discard in _discards(hand, taken):
        kept = hand ^ discard
        left = points(deadwood(kept))
        if left == 0:
            return [Ending(CERTAIN, discard, True)]
        outputs = evaluate(network, describe(observation, kept, discard))
        ways.append(Ending(worth_of_keeping(observation, kept, outputs[KEEP]), discard, False))
        if left <= stakes.knock_limit:
            undercut = worth_if(standing, standing.rival, float(left + stakes.undercut_bonus))
            ways.append(Ending(within(outputs[KNOCK], undercut, SURE), discard, True))
    return ways


def worth_of_keeping(observation: GinObservation, kept: int, estimate: float) -> float:
    if observation.discards_left == 1:
        return within(estimate, observation.standing.blocked, observation.standing.blocked)
    return within(estimate, least_worth(observation, kept), SURE)


def draw_worths(
    network: Network, observation: GinObservation, hand: int, top: int, shed: int
) -> tuple[float, float]:
    """The worth of drawing from the stock, and of taking the `top` of the pile."""
    by_stock = evaluate(network, describe(observation, hand, 0))[DRAW]
    by_stock = within(by_stock, least_worth(observation, hand), SURE)
    # Taking back one's own discards for no meld could go on for ever.
    if top & shed and not top & outs(hand, STARTS):
        return by_stock, -CERTAIN
    return by_stock, best_of(endings(network, observation, hand | top, top)).worth


def _discards(hand: int, taken: int) -> list[int]:
    dead = deadwood(hand)
    if dead.bit_count() > 4:
        return singly(dead & ~taken)
    # Close to gin, the best discard may come from a meld, so melded cards are tried too.
    allowed = singly(hand & ~taken)
    spare = [card for card in allowed if deadwood(hand ^ card).bit_count() <= dead.bit_count()]
    return spare if spare else allowed
