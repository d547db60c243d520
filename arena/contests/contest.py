"""Who plays whom in an arena, and with which cards.

A bot's *entry* is its place on the command line. A *lineup* is the entries that share a table.
A *round* is the games that a lineup plays with the same packs, one for each rotation of the seats.
"""

import hmac
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from rommi.domain import Table
from rommi.domain.tournament.round_robin import round_robin

# A round robin takes this many bots at a time through all their opponents, so that a worker can
# keep their processes and seldom has to load a bot.
BOTS_AT_A_TIME = 4


@dataclass(frozen=True)
class Round:
    """`games` has the games' numbers, from 1. A lineup's last round may be short."""

    number: int
    lineup: tuple[int, ...]
    games: range

    def seating(self, rotation: int) -> tuple[int, ...]:
        """The entry in each seat."""
        return self.lineup[rotation:] + self.lineup[:rotation]


@dataclass(frozen=True)
class Contest:
    """All that decides the results. `games` is for each lineup."""

    bots: tuple[str, ...]
    variant: str
    rules: dict[str, Any]
    games: int
    seed: str
    move_seconds: float
    load_seconds: float
    round_robin: bool = False
    secret_seed: bool = False
    sprt_margin: float | None = None
    sandbox_mb: int | None = None

    @property
    def seats(self) -> int:
        return 2 if self.round_robin else len(self.bots)

    @property
    def total_games(self) -> int:
        return self.games * len(self._lineups())

    def rounds(self) -> Iterator[Round]:
        numbers = count()
        for index, lineup in enumerate(self._lineups()):
            games = range(index * self.games + 1, (index + 1) * self.games + 1)
            for first in range(0, self.games, self.seats):
                yield Round(next(numbers), lineup, games[first : first + self.seats])

    def table(self, round_: Round) -> Table:
        """No two rounds have the same packs, so a bot learns nothing from its other opponents."""
        return Table(self.variant, self.seats, self.rules, f"{self.seed}:{round_.number}")

    def token(self, purpose: str) -> str:
        """64 hex digits that the seed fixes, and that do not give the seed away."""
        return hmac.digest(self.seed.encode(), purpose.encode(), "sha256").hex()

    def _lineups(self) -> list[tuple[int, ...]]:
        entries = tuple(range(len(self.bots)))
        if not self.round_robin:
            return [entries]
        pairs = [
            tuple(sorted(each)) for tables in round_robin(entries) for each in tables if each[1:]
        ]
        return sorted(pairs, key=lambda pair: (pair[0] // BOTS_AT_A_TIME, pair[1], pair[0]))
