"""Each seat's chance of winning the game, between equal players.

Between deals it is the bots' own objective. In a deal, each seat's hand shifts the odds as far as
that seat believes it does. `python -m benchmarks.review fit` fits the numbers.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..bots.objective import chance_of_winning, prospect_of
from ..game import Game, game_view
from .expert import expert_for

DOUBT = 0.001  # What is left of the odds of a seat that is sure, since it may yet go wrong.


class Fit(NamedTuple):
    hand: float  # How much a seat's own view of its hand counts.
    scale: float  # What a move really loses, for each point that the expert says. 1 at most.
    close_scale: float  # The same for a close call, where a large difference is mostly noise.


@cache
def fit_for(kind: str) -> Fit:
    return Fit(**json.loads((files(__package__) / "fitted.json").read_bytes())[kind])


class Chances:
    """For the deal in progress. They depend on no hidden card."""

    def __init__(self, game: Game, fit: Fit | None = None) -> None:
        expert, self._seats = expert_for(game.variant), range(len(game.seats))
        self.fit, self._race = fit or fit_for(expert.kind(game)), expert.race(game_view(game, None))
        self._prospects = [prospect_of(self._race, [*game.scores], seat) for seat in self._seats]

    def given(self, own: Sequence[float | None]) -> list[float]:
        """From each seat's chance as it sees it. A seat that has not had a turn has none yet."""
        weights = [
            before * (1 if now is None else self._odds(now) / self._odds(before))
            for (before, _), now in zip(self._prospects, own, strict=True)
        ]
        return [weight / sum(weights) for weight in weights]

    def stake(self, seat: int) -> float:
        """How much of the seat's chance this deal decides."""
        return self._prospects[seat].stake

    def after_deal(self, scores: Sequence[float]) -> list[float]:
        """If this deal ends with these scores."""
        return [chance_of_winning(self._race, [*scores], seat) for seat in self._seats]

    def _odds(self, chance: float) -> float:
        """Tempered by the fit, except that what is sure stays so."""
        wins, loses = (max(each, 0.0) ** self.fit.hand for each in (chance, 1 - chance))
        return float((wins + DOUBT) / (loses + DOUBT))
