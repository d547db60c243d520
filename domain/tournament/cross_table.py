"""Who has scored what against whom, and the ranks that follow, on a server and in the arena."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar

Player = TypeVar("Player", bound=Hashable)


class CrossTable(Generic[Player]):
    def __init__(self) -> None:
        self._points: dict[Player, Fraction] = defaultdict(Fraction)
        self._against: dict[Player, dict[Player, Fraction]] = defaultdict(dict)

    def add(self, player: Player, opponents: Iterable[Player], points: Fraction) -> None:
        self._points[player] += points
        row = self._against[player]
        for opponent in opponents:
            row[opponent] = row[opponent] + points if opponent in row else points

    def points(self, player: Player) -> Fraction:
        return self._points[player]

    def against(self, player: Player, opponent: Player) -> Fraction | None:
        """None if they have not met."""
        return self._against[player].get(opponent)

    def buchholz(self, player: Player) -> Fraction:
        """The sum of the opponents' points."""
        return sum(map(self.points, self._against[player]), Fraction())

    def sonneborn_berger(self, player: Player) -> Fraction:
        """The sum of the opponents' points, each times what the player scored against them."""
        row = self._against[player].items()
        return sum((scored * self.points(opponent) for opponent, scored in row), Fraction())


def share(player: object, winners: Collection[object]) -> Fraction:
    """A shared win counts as a share."""
    return Fraction(player in winners, len(winners) or 1)


def ranks(merits: Mapping[Player, Any]) -> dict[Player, int]:
    """From 1, the best first. Equal players share a rank, and keep their order."""
    first_with: dict[Any, int] = {}
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {each: first_with.setdefault(merits[each], n) for n, each in enumerate(best_first, 1)}


def as_number(points: Fraction) -> float:
    """Whole points have no `.0` in JSON, where a signature would depend on it."""
    return int(points) if points.denominator == 1 else float(points)
