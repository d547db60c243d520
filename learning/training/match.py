"""What simulated games of both variants share: the players, the pack, the score and the reward."""

from dataclasses import dataclass
from math import exp, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rommi.domain.bots.expert.standing import NOBODY, Result, Standing, points_needed, standing_of

from .lessons import Lessons, settle

LEARNER, EARLIER, GREEDY = range(3)
MAX_TURNS, MAX_DEALS = 200, 50
UNIT = 25  # The points that are worth a reward of about 1.


class Players(NamedTuple):
    roles: NDArray[np.int64]  # By seat.
    networks: tuple[Any, Any]  # By role: each a `Model` if compiled, and a `Network` if not.
    lessons: Lessons


@dataclass
class Match:
    target: int
    scores: list[int]
    results: list[Result]


def new_match(seats: int, target: int) -> Match:
    # The empty slice tells numba what the list is to hold.
    return Match(target, [0] * seats, [Result(0, 0, 0)][:0])


def is_over(match: Match) -> bool:
    return max(match.scores) >= match.target or len(match.results) == MAX_DEALS


def standings(match: Match) -> list[Standing]:
    seats = range(len(match.scores))
    return [standing_of(seat, match.scores, match.target, match.results) for seat in seats]


def shuffled_pack(decks: int, jokers: int) -> list[int]:
    pack = [52] * (52 * decks + jokers)
    for number in range(len(pack)):
        place = np.random.randint(0, number + 1)
        pack[number], pack[place] = pack[place], number % 52 if number < 52 * decks else 52
    return pack


def end_deal(match: Match, players: Players, result: Result) -> None:
    rewards = [reward(match, seat, result) for seat in range(len(match.scores))]
    settle(players.lessons, players.networks[LEARNER], rewards)
    score(match, result)


def score(match: Match, result: Result) -> None:
    match.results.append(result)
    if result.winner != NOBODY:
        match.scores[result.winner] += result.points


def reward(match: Match, seat: int, result: Result) -> float:
    """The change in a seat's chance of winning the game, on a scale that `UNIT` sets."""
    needs = [points_needed(score, match.target) for score in match.scores]
    seats, spread = len(needs), 0.0
    for other in range(seats):
        spread += (_chance(needs, seat, seat, UNIT) - _chance(needs, seat, other, UNIT)) / seats
    change = _chance(needs, seat, result.winner, result.points) - _chance(needs, seat, NOBODY, 0)
    return max(-5.0, min(change / spread, 5.0))


def _chance(needs: list[int], seat: int, winner: int, gain: int) -> float:
    """In a race, the odds fall with the square root of the distance that is left."""
    if winner != NOBODY and gain >= needs[winner]:
        return 1.0 if seat == winner else 0.0
    own = everybody = 0.0
    for other in range(len(needs)):
        odds = exp(-1.8 * sqrt((needs[other] - gain * (other == winner)) / UNIT + 0.5))
        own, everybody = own + odds * (other == seat), everybody + odds
    return own / everybody
