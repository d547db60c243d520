"""Each seat's chance of winning the game, between equal players.

Between deals it follows from the scores. In a deal, each seat may be the one to win it, the more
likely the more its hand is worth. `python -m benchmarks.review fit` fits the numbers.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, inf, sqrt
from statistics import fmean
from typing import NamedTuple

from ..game import Game
from ..game.variants.base import MAX_DEALS
from ..game.variants.gin import Gin
from .expert import UNIT, kind_of_table

# How a deal's points vary around their mean: eight equally likely cases of a gamma distribution.
SPREAD = (0.2, 0.39, 0.56, 0.74, 0.94, 1.2, 1.56, 2.41)
DEALS_IN_THE_PRIOR = 6  # After this many, a game's own deals say as much about points as the fit.


class Fit(NamedTuple):
    points: float  # What the winner of a deal gets from each opponent, on average.
    lead: float  # How much a lead counts.
    hand: float  # How much a hand's worth counts.
    unplayed: float  # The worth of a hand before its first turn.
    scale: float  # What a move really loses, for each unit that the expert says.
    close_scale: float  # The same for a close call, where a large difference is mostly noise.


@cache
def fit_for(kind: str) -> Fit:
    return Fit(**json.loads((files(__package__) / "fitted.json").read_bytes())[kind])


class Chances:
    """For the deal in progress. They depend on no hidden card."""

    def __init__(self, game: Game, fit: Fit | None = None) -> None:
        self._game, self.fit = game, fit or fit_for(kind_of_table(game))
        self._seats, variant, deal = range(len(game.seats)), game.variant, game.current_deal
        won = [result.points for result in game.results if result.winner is not None]
        prior = [self.fit.points * (len(game.seats) - 1)] * DEALS_IN_THE_PRIOR
        self._usual_points = fmean(prior + won)
        self._factor = 2 if isinstance(variant, Gin) and variant.is_doubled(deal) else 1
        self._by_winner = [self._if_won(seat, 0, self._usual_points) for seat in self._seats]
        by_unit = [self._if_won(seat, 0, UNIT) for seat in self._seats]
        self._stakes = [by_unit[s][s] - fmean(row[s] for row in by_unit) for s in self._seats]

    def given(self, worths: Sequence[float | None]) -> list[float]:
        """A seat that has not had a turn has no worth yet."""
        shares = deal_chances(self.fit, worths)
        return [
            sum(share * row[seat] for share, row in zip(shares, self._by_winner, strict=True))
            for seat in self._seats
        ]

    def stake(self, seat: int) -> float:
        """The chance that one unit of worth gives the seat."""
        return self._stakes[seat]

    def worth_of_winning(self, seat: int, sure: int, likely: float) -> float:
        """With `sure` points, and about `likely` more."""
        gain = self._if_won(seat, sure, likely)[seat] - self.after_deal(self._game.scores)[seat]
        return gain / self._stakes[seat] if self._stakes[seat] > 0 else 0.0

    def after_deal(self, scores: Sequence[float]) -> list[float]:
        """If this deal ends with these scores."""
        game, target = self._game, self._game.variant.target_score
        deals_left = (game.variant.deals or MAX_DEALS) - game.current_deal.number
        scores = [-inf if game.seats[seat].resigned else scores[seat] for seat in self._seats]
        best = max(scores)
        if not deals_left or best >= (target or inf):
            return _softmax([0 if score == best else -inf for score in scores])
        # Chance grows with the square root of the deals to come, so a lead counts in those terms.
        if target:
            leads = [-sqrt((target - score) / self._usual_points + 0.5) for score in scores]
        else:
            luck = 2 * self._usual_points * sqrt(deals_left / len(scores))
            leads = [score / luck for score in scores]
        return _softmax([self.fit.lead * lead for lead in leads])

    def _if_won(self, winner: int, sure: int, likely: float) -> list[float]:
        cases = []
        for share in SPREAD:
            scores: list[float] = [*self._game.scores]
            scores[winner] += self._factor * (sure + share * likely)
            cases.append(self.after_deal(scores))
        return [sum(chances) / len(cases) for chances in zip(*cases, strict=True)]


def deal_chances(fit: Fit, worths: Sequence[float | None]) -> list[float]:
    return _softmax([fit.hand * (fit.unplayed if worth is None else worth) for worth in worths])


def _softmax(strengths: list[float]) -> list[float]:
    top = max(strengths)
    odds = [exp(strength - top) for strength in strengths]
    total = sum(odds)
    return [each / total for each in odds]
