"""What a bot plays for, and what a review measures: the chance of winning the game.

Between deals, and between equal players, that follows from the totals alone. Training compiles
this with numba, so it keeps to numbers and lists, and compiled callers give every field of a
`Race`.
"""

from math import exp, sqrt
from typing import NamedTuple

from ..game import VARIANTS, Json
from ..game.variants.base import MAX_DEALS

LEAD = 1.8  # How much a lead counts. `python -m benchmarks.review calibration` checks it.
DECIDED = 1e-6  # With less than this at stake, a deal cannot change who wins.

# A deal's points as multiples of the usual, each with its share of the deals.
SIZES = ((0.2, 0.2), (0.5, 0.25), (0.9, 0.25), (1.5, 0.2), (2.4, 0.09), (6.0, 0.01))


class Race(NamedTuple):
    """What it takes to win a game, seen from one of its deals."""

    target: int  # A total that ends the game, or 0 if none does.
    deals_left: int  # The most that can follow this one.
    usual: float  # The points that a deal usually puts between its winner and the others.
    lowest_wins: bool
    out: int  # A bit for each seat that can no longer win.
    eliminates: bool = False  # A seat that reaches the target is out, and the others play on.


class Prospect(NamedTuple):
    """A seat's chance of winning the game, before a deal's cards are seen."""

    chance: float
    stake: float  # How much the deal decides: the standard deviation of the chance after it.


def race_of(game: Json, usual: float) -> Race:
    """From any view of a game in progress."""
    rules = game["rules"]
    deals_left = (rules["deals"] or MAX_DEALS) - game["deal"]["number"]
    out = sum((seat["resigned"] or seat["out"]) << seat["seat"] for seat in game["seats"])
    variant, target = VARIANTS[game["variant"]], rules["target_score"] or 0
    return Race(target, deals_left, usual, variant.wins == "lowest", out, variant.eliminates)


def chance_of_winning(race: Race, totals: list[float], seat: int) -> float:
    """If this deal ends with these totals. A shared win counts as a share."""
    if race.out >> seat & 1:
        return 0.0
    own = totals[seat]
    field = [total for other, total in enumerate(totals) if not race.out >> other & 1]
    if race.eliminates and min(field) < race.target:
        if own >= race.target:
            return 0.0
        field = [total for total in field if total < race.target]
    if race.deals_left == 0 or 0 < race.target <= max(field):
        best = min(field) if race.lowest_wins else max(field)
        return 1 / field.count(best) if own == best else 0.0
    odds, strength = 0.0, _strength(race, field, own)
    for total in field:
        odds += exp(min(LEAD * (_strength(race, field, total) - strength), 100.0))
    return 1 / odds


def prospect_of(race: Race, totals: list[float], seat: int) -> Prospect:
    """Each seat is as likely to win the deal."""
    winners = [each for each in range(len(totals)) if not race.out >> each & 1]
    mean = square = 0.0
    for winner in winners:
        for size, share in SIZES:
            after = [
                total + size * race.usual * ((other == winner) != race.lowest_wins)
                for other, total in enumerate(totals)
            ]
            chance = chance_of_winning(race, after, seat)
            mean += chance * share / len(winners)
            square += chance * chance * share / len(winners)
    return Prospect(mean, sqrt(max(square - mean * mean, 0.0)))


def _strength(race: Race, field: list[float], total: float) -> float:
    """Luck grows with the square root of the deals to come, so a total counts in those terms."""
    if race.target and not race.lowest_wins:
        return -sqrt((race.target - total) / race.usual + 0.5)
    if race.target and race.eliminates:
        return sqrt((race.target - total) / race.usual + 0.5)
    deals = (race.target - max(field)) / race.usual + 1 if race.target else float(race.deals_left)
    return (-total if race.lowest_wins else total) / (2 * race.usual * sqrt(deals / len(field)))
