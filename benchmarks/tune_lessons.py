"""Training data from simulated deals: positions with their returns, and opponents' hands."""

from typing import NamedTuple

import numpy as np

from benchmarks.tune_compiled import exact_worth, inner

# isort: split
from rommi.domain.bots.expert.masks import total
from rommi.domain.bots.expert.network import KNOCK
from rommi.domain.bots.expert.opponent import SETTLED_AFTER, clues

CAPACITY = 60_000
TRACE = 0.6  # The lambda of TD(lambda).
MOVE_COST = 0.002  # Without it, the expert stalls in deals that it expects to lose.


class Lessons(NamedTuple):
    features: np.ndarray
    output: np.ndarray
    seat: np.ndarray
    worth: np.ndarray
    count: np.ndarray  # Of rows, and of the rows that belong to finished deals.
    clue_slope: np.ndarray


def blank_lessons(width: int, clue_count: int) -> Lessons:
    return Lessons(
        np.zeros((CAPACITY, width), np.float32),
        np.zeros(CAPACITY, np.int64),
        np.zeros(CAPACITY, np.int64),
        np.zeros(CAPACITY, np.float32),
        np.zeros(2, np.int64),
        np.zeros((2, clue_count)),
    )


@inner
def note_position(lessons, seat, features, output, worth):
    """Only a knock's worth is known at once. That of the others is settled when the deal ends."""
    assert len(features) == lessons.features.shape[1], "INPUTS does not match the features"
    row = lessons.count[0]
    if row < CAPACITY:
        for column, feature in enumerate(features):
            lessons.features[row, column] = feature
        lessons.seat[row], lessons.output[row], lessons.worth[row] = seat, output, worth
        lessons.count[0] += 1


@inner
def settle(lessons, learner, rewards):
    """Work back from each seat's reward through the positions of the deal."""
    for row in range(lessons.count[0] - 1, lessons.count[1] - 1, -1):
        seat, output = lessons.seat[row], lessons.output[row]
        if output != KNOCK:
            lessons.worth[row] = rewards[seat]
            believed = exact_worth(learner, lessons.features[row])[output]
            rewards[seat] = TRACE * rewards[seat] + (1 - TRACE) * believed - MOVE_COST
    lessons.count[1] = lessons.count[0]


@inner
def note_hand(lessons, opponent, unseen, starts, guessed, hand):
    """Add to the slope of the likelihood of an opponent's true hand, by the weight of each clue."""
    late = min(opponent.turns / SETTLED_AFTER, 1.0)
    kinds = clues(opponent, unseen, starts)
    assert len(kinds) == lessons.clue_slope.shape[1], "CLUES does not match the clues"
    surplus = (hand & unseen).bit_count() - total(guessed, unseen)
    for number, clue in enumerate(kinds):
        cards = clue & unseen
        missed = (cards & hand).bit_count() - total(guessed, cards)
        missed -= surplus * cards.bit_count() / max(unseen.bit_count(), 1)
        lessons.clue_slope[0, number] += missed * (1 - late)
        lessons.clue_slope[1, number] += missed * late


@inner
def deal_cards(seats, hand_size):
    """The hands as masks, the stock with its top card first, and the pile."""
    pack = np.random.permutation(52)
    hands = np.zeros(seats, np.int64)
    for place in range(seats * hand_size):
        hands[place % seats] |= 1 << pack[place]
    rest = [card for card in pack[seats * hand_size :]]  # noqa: C416
    return hands, rest[1:], rest[:1]
