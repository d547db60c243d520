"""Who plays what in an arena, and what comes of one game."""

from dataclasses import dataclass, field
from typing import Any

from rommi.domain import Table
from rommi.domain.game import Json


@dataclass(frozen=True)
class Contest:
    """A bot's `entry` is its place in `bots`, which stays the same when its seat changes."""

    bots: tuple[str, ...]
    variant: str
    rules: dict[str, Any]
    games: int
    seed: str
    move_seconds: float

    def table(self, game: int) -> Table:
        """Consecutive games have the same packs until every bot has sat in every seat."""
        seats = len(self.bots)
        return Table(self.variant, seats, self.rules, f"{self.seed}:{game // seats}")

    def entry_at(self, game: int, seat: int) -> int:
        return (seat + game) % len(self.bots)


@dataclass(frozen=True)
class Forfeit:
    entry: int
    reason: str
    game: Json
    events: list[Json]


@dataclass
class GameResult:
    """Winners, seconds of thought and numbers of moves go by entry."""

    game: int
    seconds: list[float]
    moves: list[int]
    winners: list[int] = field(default_factory=list)
    forfeits: list[Forfeit] = field(default_factory=list)
