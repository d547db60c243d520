"""A 95% interval for a win rate. Games with the same packs are not independent; rounds are."""

from collections.abc import Sequence
from math import sqrt

Z_95 = 1.959964

Score = tuple[float, int]
"""A bot's wins in one round, and the round's games."""


def paired_interval(scores: Sequence[Score]) -> tuple[float, float]:
    losses = [(games - wins, games) for wins, games in scores]
    return _lower_bound(scores), 1 - _lower_bound(losses)


def _lower_bound(scores: Sequence[Score]) -> float:
    """Wilson's bound, for rounds that score 0 or `scale`, with the sample's mean and variance.

    Unlike the mean less two standard errors, it leaves room for doubt when all rounds end alike.
    """
    wins, games = sum(wins for wins, _ in scores), sum(games for _, games in scores)
    if not wins:
        return 0.0
    scale = sum(wins**2 / games for wins, games in scores) / wins
    rate = min(wins / games / scale, 1)
    rounds = games**2 / sum(games**2 for _, games in scores)  # A short round counts for less.
    prior = Z_95**2 / rounds
    margin = sqrt(prior * rate * (1 - rate) + prior**2 / 4)
    return scale * (rate + prior / 2 - margin) / (1 + prior)
