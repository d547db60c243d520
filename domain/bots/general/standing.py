"""From the points that a deal adds to the chance of winning the game."""

from collections.abc import Sequence
from math import floor
from statistics import fmean

from ...game import VARIANTS, Json
from ..objective import Race, chance_of_winning, race_of
from ..sight import Sight

STEP = 16


def general_race(game: Json) -> Race:
    return race_of(game, VARIANTS[game["variant"]].as_logged(game["rules"]).usual_margin)


class Standing:
    """Of the seat in turn. `own` is what it adds to its banked points, and `theirs` each rival."""

    def __init__(self, sight: Sight, banked: Sequence[float]) -> None:
        deal = sight.game.current_deal
        self._race, self._seat = general_race(sight.view), deal.turn
        self._rivals = [seat for seat in deal.playing if seat != deal.turn]
        self._totals = [sum(each) for each in zip(sight.game.scores, banked, strict=True)]
        self._grid: dict[tuple[int, int], float] = {}

    def chance(self, totals: Sequence[float]) -> float:
        return chance_of_winning(self._race, [*totals], self._seat)

    def lead(self, totals: Sequence[float]) -> float:
        added = [after - before for after, before in zip(totals, self._totals, strict=True)]
        return added[self._seat] - fmean([added[seat] for seat in self._rivals])

    def after(self, own: float, theirs: float) -> float:
        totals = self._totals.copy()
        totals[self._seat] += own
        for seat in self._rivals:
            totals[seat] += theirs
        return chance_of_winning(self._race, totals, self._seat)

    def about(self, own: float, theirs: float) -> float:
        """For points that are guesses. It has no jump at the total that ends the game."""
        x, y, at = floor(own / STEP), floor(theirs / STEP), self._node
        right, up = own / STEP - x, theirs / STEP - y
        low = at(x, y) + (right and right * (at(x + 1, y) - at(x, y)))
        if not up:
            return low
        high = at(x, y + 1) + (right and right * (at(x + 1, y + 1) - at(x, y + 1)))
        return low + up * (high - low)

    def _node(self, x: int, y: int) -> float:
        if (chance := self._grid.get((x, y))) is None:
            chance = self._grid[x, y] = self.after(x * STEP, y * STEP)
        return chance
