"""What one account may have at a time. None is no limit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GameLimits:
    unfinished_games: int | None = None
    bot_tables: int | None = None
    storage_mb: int | None = None
    tournaments: int | None = None


NO_LIMITS = GameLimits()
