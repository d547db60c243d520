"""How the game stands, and what its last deals show of the opponent's habits."""

from typing import NamedTuple

FAR_OFF = 100  # From further away than this, the target makes no difference to a deal.
DEALS_RECALLED = 8
NOBODY = -1
WENT_OUT, KNOCKED, WENT_GIN, UNDERCUT = range(4)


class Result(NamedTuple):
    winner: int
    reason: int
    points: int


class Standing(NamedTuple):
    needs: int  # The points that the seat still needs.
    rival_needs: int  # Those of the opponent who needs the fewest.
    features: list[float]


def points_needed(score: int, target: int) -> int:
    """A `target` of 0 is a game of a fixed number of deals."""
    return min(target - score, FAR_OFF) if target else FAR_OFF


def standing_of(seat: int, scores: list[int], target: int, results: list[Result]) -> Standing:
    best_rival = max([score for other, score in enumerate(scores) if other != seat])
    needs, rival_needs = points_needed(scores[seat], target), points_needed(best_rival, target)
    deals = wins = gained = knocks = gins = undercuts = 0
    for winner, reason, points in results[-DEALS_RECALLED:]:
        won, lost = winner == seat, winner not in (seat, NOBODY)
        deals, wins, gained = deals + 1, wins + won, gained + won * min(points, FAR_OFF)
        knocks += (lost and reason == KNOCKED) or (won and reason == UNDERCUT)
        gins += lost and reason == WENT_GIN
        undercuts += lost and reason == UNDERCUT
    features = [
        20 / (20 + max(needs, 1)),
        20 / (20 + max(rival_needs, 1)),
        max(needs, 1) / 50 - 1,
        max(rival_needs, 1) / 50 - 1,
        deals / 4 - 1,
        (2 * wins - deals) / (deals + 2),
        (gained + 20) / (wins + 1) / 20 - 1,
        2 * knocks / (deals + 2),
        min(gins, 2) / 2,
        min(undercuts, 2) / 2,
    ]
    return Standing(needs, rival_needs, features)
