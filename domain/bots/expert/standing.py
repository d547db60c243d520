"""How the game stands: what each end of this deal would mean, and the opponent's habits.

The network speaks of *worth*, which is a shift in the log-odds of winning the game. Its unit is
about as much as an ordinary deal decides, so that one network serves every score and every length
of game. At the start of a game to 100 for two, a worth of 1 is 20 to 30 points.
"""

from math import exp, log
from typing import NamedTuple

from ..objective import DECIDED, Race, chance_of_winning, prospect_of

FAR_OFF = 100  # From further away than this, the target makes no difference to a deal.
DEALS_RECALLED = 8
NOBODY = -1
WENT_OUT, KNOCKED, WENT_GIN, UNDERCUT = range(4)

SURE = 50.0  # The worth of a game that is won, whatever comes.
STEEPEST = 3.0  # The most log-odds for a unit of worth.


class Result(NamedTuple):
    winner: int
    reason: int
    points: int


class Score(NamedTuple):
    race: Race
    totals: list[float]
    factor: int  # By which this deal's points are multiplied.


class Scale(NamedTuple):
    """From worth to the chance of winning."""

    level: float  # The log-odds at a worth of 0.
    slope: float
    stake: float


class Standing(NamedTuple):
    score: Score
    scale: Scale
    seat: int
    rival: int  # The opponent with the most points.
    needs: int  # The points that the seat still needs.
    rival_needs: int
    blocked: float  # The worth of a deal in which nobody scores.
    features: list[float]


def chance_if(score: Score, seat: int, winner: int, points: float) -> float:
    """The seat's chance of winning the game, if the deal ends so."""
    totals = score.totals.copy()
    if winner != NOBODY:
        totals[winner] += points * score.factor
    return chance_of_winning(score.race, totals, seat)


def chance_at(scale: Scale, worth: float) -> float:
    if abs(worth) > SURE - 1:
        return 1.0 if worth > 0 else 0.0
    return 1 / (1 + exp(-scale.level - scale.slope * worth))


def worth_at(scale: Scale, chance: float) -> float:
    if not 1e-12 < chance < 1 - 1e-12:
        return SURE if chance > 0.5 else -SURE
    return (log(chance / (1 - chance)) - scale.level) / scale.slope


def worth_if(standing: Standing, winner: int, points: float) -> float:
    return worth_at(standing.scale, chance_if(standing.score, standing.seat, winner, points))


def within(worth: float, least: float, most: float) -> float:
    """An estimate, held to what is possible. A trace of it still orders moves that tie."""
    return min(max(worth, least), most) + worth * 1e-9


def payoff(worth: float) -> float:
    """A worth as a feature."""
    return min(max(worth, -3.0), 3.0) / 2


def scale_of(score: Score, seat: int) -> Scale:
    chance, stake = prospect_of(score.race, score.totals, seat)
    mean = min(max(chance, 1e-12), 1 - 1e-12)
    return Scale(log(mean / (1 - mean)), min(stake / (mean * (1 - mean)), STEEPEST), stake)


def standing_of(seat: int, score: Score, results: list[Result]) -> Standing:
    """A game that is decided is played on for points, like the first deal of a game to 100."""
    scale = scale_of(score, seat)
    if scale.stake < DECIDED:
        race = Race(FAR_OFF, FAR_OFF, score.race.usual, False, 0, False)
        score = Score(race, [0.0] * len(score.totals), 1)
        scale = scale_of(score, seat)
    rival = _leading_rival(score, seat)
    needs, rival_needs = _needs(score, seat, rival), _needs(score, rival, seat)
    blocked = worth_at(scale, chance_if(score, seat, NOBODY, 0.0))
    features = [20 / (20 + needs), 20 / (20 + rival_needs), needs / 50 - 1, rival_needs / 50 - 1]
    features.extend(_habits(seat, results))
    features.extend([payoff(blocked), payoff(scale.level), scale.slope / 2])
    features.append(score.race.deals_left == 0)
    for points in (3.0, 10.0, 25.0, 50.0):
        for winner in (seat, rival):
            features.append(payoff(worth_at(scale, chance_if(score, seat, winner, points))))
    return Standing(score, scale, seat, rival, needs, rival_needs, blocked, features)


def _leading_rival(score: Score, seat: int) -> int:
    out = score.race.out | 1 << seat
    totals = [-1.0 if out >> other & 1 else total for other, total in enumerate(score.totals)]
    return totals.index(max(totals))


def _needs(score: Score, seat: int, rival: int) -> int:
    """With no target, the points that would make the lead a safe one."""
    race = score.race
    goal = race.target or score.totals[rival] + 1 + 35 * race.deals_left
    return int(min(max(goal - score.totals[seat], 1), FAR_OFF))


def _habits(seat: int, results: list[Result]) -> list[float]:
    deals = wins = gained = knocks = gins = undercuts = 0
    for winner, reason, points in results[-DEALS_RECALLED:]:
        won, lost = winner == seat, winner not in (seat, NOBODY)
        deals, wins, gained = deals + 1, wins + won, gained + won * min(points, FAR_OFF)
        knocks += (lost and reason == KNOCKED) or (won and reason == UNDERCUT)
        gins += lost and reason == WENT_GIN
        undercuts += lost and reason == UNDERCUT
    return [
        deals / 4 - 1,
        (2 * wins - deals) / (deals + 2),
        (gained + 20) / (wins + 1) / 20 - 1,
        2 * knocks / (deals + 2),
        min(gins, 2) / 2,
        min(undercuts, 2) / 2,
    ]
