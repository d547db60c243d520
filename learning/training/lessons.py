"""What simulated deals teach: positions with their returns, and what opponents really held."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rommi.domain.bots.expert.masks import total
from rommi.domain.bots.expert.network import KNOCK
from rommi.domain.bots.expert.opponent import Opponent, clues, lateness
from rommi.domain.bots.expert.standing import Scale, Standing, chance_at

from .model import Array, Model, outputs

TRACE = 0.6  # The lambda of TD(lambda).
MOVE_COST = 0.002  # Of the stake. Without it, the expert stalls in deals that it expects to lose.
NO_BAND = -1


class Lessons(NamedTuple):
    features: Array
    output: NDArray[np.int64]
    seat: NDArray[np.int64]
    scale: Array  # The fields of a `Scale`.
    chance: Array
    band: NDArray[np.int64]  # That of the opponent's deadwood.
    rows: NDArray[np.int64]  # How many are filled, and how many of those are of finished deals.
    clue_gradient: Array


def blank_lessons(model: Model, capacity: int) -> Lessons:
    return Lessons(
        np.zeros((capacity, len(model.first) - 1), np.float32),
        np.zeros(capacity, np.int64),
        np.zeros(capacity, np.int64),
        np.zeros((capacity, len(Scale._fields)), np.float32),
        np.zeros(capacity, np.float32),
        np.zeros(capacity, np.int64),
        np.zeros(2, np.int64),
        np.zeros_like(model.clues),
    )


def note_position(
    lessons: Lessons,
    standing: Standing,
    features: list[float],
    output: int,
    chance: float,
    band: int,
) -> None:
    """Only a knock's `chance` is known at once. The others' is settled when the deal ends."""
    assert len(features) == lessons.features.shape[1], "The weights are for other features."
    row = lessons.rows[0]
    if row < len(lessons.chance):
        for column, feature in enumerate(features):
            lessons.features[row, column] = feature
        for column, field in enumerate(standing.scale):
            lessons.scale[row, column] = field
        lessons.seat[row], lessons.output[row] = standing.seat, output
        lessons.chance[row], lessons.band[row] = chance, band
        lessons.rows[0] += 1


def settle(lessons: Lessons, model: Model, rewards: list[float]) -> None:
    """Work back from each seat's reward through the positions of the deal."""
    if lessons.rows[0] == len(lessons.chance):  # The end of the deal did not fit.
        lessons.rows[0] = lessons.rows[1]
    for row in range(lessons.rows[0] - 1, lessons.rows[1] - 1, -1):
        seat, output, fields = lessons.seat[row], lessons.output[row], lessons.scale[row]
        if output != KNOCK:
            lessons.chance[row] = rewards[seat]
            scale = Scale(float(fields[0]), float(fields[1]), float(fields[2]))
            believed = chance_at(scale, float(outputs(model, lessons.features[row])[output]))
            mixed = TRACE * rewards[seat] + (1 - TRACE) * believed
            rewards[seat] = max(mixed - MOVE_COST * scale.stake, 0.0)
    lessons.rows[1] = lessons.rows[0]


def note_hand(
    lessons: Lessons, opponent: Opponent, unseen: int, starts: int, guessed: list[float], hand: int
) -> None:
    """Add to the gradient of the log loss on an opponent's true hand, by each clue's weight."""
    late, kinds = lateness(opponent), clues(opponent, unseen, starts)
    assert len(kinds) == lessons.clue_gradient.shape[1], "The weights are for other clues."
    unseen &= ~opponent.known
    surplus = total(guessed, unseen) - (hand & unseen).bit_count()
    for number, clue in enumerate(kinds):
        cards = clue & unseen
        error = total(guessed, cards) - (cards & hand).bit_count()
        error -= surplus * cards.bit_count() / max(unseen.bit_count(), 1)
        lessons.clue_gradient[0, number] += error * (1 - late)
        lessons.clue_gradient[1, number] += error * late
