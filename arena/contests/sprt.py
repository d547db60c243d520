"""A sequential test of whether the first of two bots is the better one.

Wald's test needs the distribution of a round's score, which depends on the bots. So each
likelihood ratio here is the wealth of a gambler who bets against a hypothesis, round by round. If
the hypothesis is true the bets are at best fair, and by Ville's inequality the wealth reaches
1 / ERROR with a chance of at most ERROR, whatever the distribution.
"""

from dataclasses import dataclass
from typing import Literal

ERROR = 0.05
# The first bets are made as if this many rounds had shown no lead and a variance of 1/8.
PRIOR_ROUNDS = 10
MAX_AT_RISK = 0.9

Verdict = Literal["better", "not_better"]


@dataclass
class _Gambler:
    """Bets that the gains it is shown, each at least `-worst`, have a mean above 0."""

    expected: float
    worst: float
    wealth: float = 1.0
    rounds: int = PRIOR_ROUNDS
    total: float = 0.0
    squares: float = PRIOR_ROUNDS / 8

    def settle(self, gain: float) -> None:
        # Kelly's stake, from earlier rounds only. A clear lead raises it, and ends the test sooner.
        mean = max(self.total / self.rounds, self.expected)
        stake = min(mean / (self.squares / self.rounds), MAX_AT_RISK / self.worst)
        self.wealth *= 1 + stake * gain
        self.rounds += 1
        self.total += gain
        self.squares += gain**2


class Sprt:
    """Decides between a win rate of 50% or less, and one of 50% plus `margin` or more."""

    def __init__(self, margin: float) -> None:
        self.better_rate = 0.5 + margin
        self.verdict: Verdict | None = None
        self._for = _Gambler(margin, worst=0.5)
        self._against = _Gambler(margin, worst=1 - self.better_rate)

    def add(self, score: float) -> None:
        """Count a round, of whose games the first bot won this share."""
        self._for.settle(score - 0.5)
        self._against.settle(self.better_rate - score)
        if self._for.wealth >= 1 / ERROR:
            self.verdict = "better"
        elif self._against.wealth >= 1 / ERROR:
            self.verdict = "not_better"
