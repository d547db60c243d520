"""What players and workers can ask of a game. The time and the seed arrive with the command."""

from dataclasses import dataclass

from .events import Fixture, Player, Setup
from .moves import Move
from .variants import Variant
from .versions import RULES_VERSION


@dataclass(frozen=True)
class CreateGame:
    game: str
    variant: Variant
    seats: tuple[str, ...]  # Each is `me`, `open`, `bot:NAME` or `player:ID`.
    seed: bytes
    creator: Player | None = None
    setup: Setup | None = None
    auto_start: bool = True
    listed: bool = True
    rematch_of: str | None = None
    rated: bool = True
    rules_version: int = RULES_VERSION  # An earlier one only to verify an earlier game.
    fixture: Fixture | None = None


@dataclass(frozen=True)
class Join:
    player: Player
    entropy: str | None = None


@dataclass(frozen=True)
class Leave:
    player: Player


@dataclass(frozen=True)
class Start:
    player_id: str
    entropy: str | None = None
    when_full: bool = False


@dataclass(frozen=True)
class Decline:
    player: Player


@dataclass(frozen=True)
class Abort:
    player: Player | None  # None for the server's operator, who may abort any game.


@dataclass(frozen=True)
class Play:
    """One move for a seat, by whoever plays it: its player, its bot, or the stand-in."""

    seat: int
    move: Move


@dataclass(frozen=True)
class Submit:
    """A player's own moves, all or none."""

    player_id: str
    moves: tuple[Move, ...]
    expected_version: int | None = None


@dataclass(frozen=True)
class Conclude:
    """Score the deal that has ended and deal again, or end a game that is decided."""


@dataclass(frozen=True)
class CheckClock:
    """Act for a seat, or a table, that has taken too long."""

    now: int
    downtime: int = 0  # For how much of the turn's time the API could not be reached.


Command = Join | Leave | Decline | Start | Abort | Play | Submit | Conclude | CheckClock
