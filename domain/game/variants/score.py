"""What a deal adds to each seat's total, as sums that a player can follow."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class ScoreLine(NamedTuple):
    """One term of a sum of points, such as `undercut bonus` and 25."""

    label: str
    points: int


class Score(NamedTuple):
    winner: int | None
    lines: Mapping[int, list[ScoreLine]]  # By seat. A seat that is left out adds nothing.

    def points(self, seat: int | None) -> int:
        return 0 if seat is None else total(self.lines.get(seat, ()))


NO_SCORE = Score(None, {})


def total(lines: Iterable[ScoreLine]) -> int:
    return sum([line.points for line in lines])


def doubled(lines: list[ScoreLine], why: str) -> list[ScoreLine]:
    return [*lines, ScoreLine(f"doubled for {why}", total(lines))]
