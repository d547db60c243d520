"""What simulated games of both variants share: the players, the pack, the score and the reward."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rommi.domain.bots.expert.standing import (
    NOBODY,
    Result,
    Score,
    Standing,
    chance_if,
    standing_of,
)
from rommi.domain.bots.objective import Race

from .lessons import Lessons, settle

# An `EAGER` player has an earlier network, but knocks or melds as soon as it may.
LEARNER, EARLIER, GREEDY, EAGER = range(4)


class Players(NamedTuple):
    roles: NDArray[np.int64]  # By seat.
    networks: tuple[Any, Any]  # Each a `Model` if compiled, and a `Network` if not.
    lessons: Lessons


class Length(NamedTuple):
    target: int  # 0 for a fixed number of deals.
    deals: int
    max_turns: int


@dataclass
class Match:
    length: Length
    usual: float
    scores: list[int]
    results: list[Result]


def new_match(seats: int, length: Length, usual: float) -> Match:
    # The empty slice tells numba what the list is to hold.
    return Match(length, usual, [0] * seats, [Result(0, 0, 0)][:0])


def is_over(match: Match) -> bool:
    target, deals, _ = match.length
    return 0 < target <= max(match.scores) or len(match.results) == deals


def share_of_win(match: Match) -> float:
    """That of seat 0."""
    return (match.scores[0] == max(match.scores)) / match.scores.count(max(match.scores))


def standings(match: Match) -> list[Standing]:
    deals_left = match.length.deals - len(match.results) - 1
    race = Race(match.length.target, deals_left, match.usual, False, 0, False)
    score = Score(race, [float(each) for each in match.scores], 1)
    return [standing_of(seat, score, match.results) for seat in range(len(match.scores))]


def network_of(players: Players, seat: int) -> Any:
    return players.networks[LEARNER if players.roles[seat] == LEARNER else EARLIER]


def shuffled_pack(decks: int, jokers: int) -> list[int]:
    pack = [52] * (52 * decks + jokers)
    for number in range(len(pack)):
        place = np.random.randint(0, number + 1)
        pack[number], pack[place] = pack[place], number % 52 if number < 52 * decks else 52
    return pack


def end_deal(match: Match, players: Players, result: Result) -> None:
    rewards = [reward(standing, result) for standing in standings(match)]
    settle(players.lessons, players.networks[LEARNER], rewards)
    score(match, result)


def score(match: Match, result: Result) -> None:
    match.results.append(result)
    if result.winner != NOBODY:
        match.scores[result.winner] += result.points


def reward(standing: Standing, result: Result) -> float:
    """The seat's chance of winning the game, once the deal has ended so."""
    return chance_if(standing.score, standing.seat, result.winner, float(result.points))
