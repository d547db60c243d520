"""What can happen in a tournament. Its log names players by their ids alone."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..game import Variant
from ..game.events import Event, Signature
from ..game.versions import RULES_VERSION

Format = Literal["swiss", "round_robin"]
Reason = Literal["played", "walkover", "bye"]
WithdrawalReason = Literal["asked", "absent", "ineligible"]
EndReason = Literal["completed", "no_pairing", "too_few_players", "cancelled", "abandoned"]


@dataclass(frozen=True)
class Terms:
    """All that the organiser chooses, but for the entry code."""

    name: str
    variant: Variant
    format: Format = "swiss"
    rounds: int | None = None
    simultaneous: bool = False
    starts_at: int | None = None
    join_seconds: int = 120
    rated: bool = True
    programs: bool = False


class Table(NamedTuple):
    """Who meets, by seat. A bye has one player. It has no game, nor has a player who has left."""

    players: tuple[str, ...]
    game: str | None = None


class Result(NamedTuple):
    points: tuple[float, ...]
    reason: Reason
    margin: int = 0  # By how many game points the first player did better.


class Standing(NamedTuple):
    rank: int
    player: str
    points: float
    tie_breaks: tuple[float, ...]
    withdrawn: bool


@dataclass(frozen=True)
class TournamentCreated(Event):
    type = "tournament_created"
    tournament: str
    organiser: str
    terms: Terms
    seed: bytes
    code_hash: bytes | None = None  # No view or record shows it.
    rules_version: int = RULES_VERSION


@dataclass(frozen=True)
class PlayerEntered(Event):
    type = "player_entered"
    player: str


@dataclass(frozen=True)
class PlayerWithdrew(Event):
    type = "player_withdrew"
    player: str
    reason: WithdrawalReason


@dataclass(frozen=True)
class TournamentStarted(Event):
    type = "tournament_started"
    rounds: int


@dataclass(frozen=True)
class RoundPaired(Event):
    type = "round_paired"
    round: int
    tables: tuple[Table, ...]


@dataclass(frozen=True)
class RoundStarted(Event):
    """The games of this round, and of all before it, exist."""

    type = "round_started"
    round: int


@dataclass(frozen=True)
class GameDecided(Event):
    type = "game_decided"
    game: str
    result: Result


@dataclass(frozen=True)
class GameVoided(Event):
    type = "game_voided"
    game: str


@dataclass(frozen=True)
class TournamentCancelled(Event):
    type = "tournament_cancelled"


@dataclass(frozen=True)
class TournamentEnded(Event):
    """It comes again, with new standings, after a game has been voided."""

    type = "tournament_ended"
    reason: EndReason
    standings: tuple[Standing, ...]
    seed: bytes
    signature: Signature | None = None  # Of the record; the write path adds it.
