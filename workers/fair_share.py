"""Which due game goes next, so that accounts take turns however many games each has."""

from collections.abc import Container
from itertools import count
from typing import NamedTuple


class DueGame(NamedTuple):
    due_at: int
    game_id: str
    account: str


class FairShare:
    """One dispatcher's copy of what is due in a lane, now or soon. It may be out of date."""

    def __init__(self) -> None:
        self._games: dict[str, DueGame] = {}
        self._last_turn: dict[str, int] = {}
        self._turns = count(1)

    def add(self, game: DueGame) -> None:
        self._games[game.game_id] = game

    def earliest(self) -> int | None:
        return min(self._games.values()).due_at if self._games else None

    def next_round(self, now: int, skipping: Container[str]) -> list[DueGame]:
        """Each account's longest waiting game, starting with the account served longest ago."""
        firsts: dict[str, DueGame] = {}
        for game in sorted(self._games.values()):
            if game.due_at <= now and game.account not in skipping:
                firsts.setdefault(game.account, game)
        return sorted(firsts.values(), key=lambda game: self._last_turn.get(game.account, 0))

    def remove(self, game: DueGame, *, was_served: bool) -> None:
        del self._games[game.game_id]
        if was_served:
            self._last_turn[game.account] = next(self._turns)

    def forget_idle_accounts(self) -> None:
        for account in self._last_turn.keys() - {game.account for game in self._games.values()}:
            del self._last_turn[account]
