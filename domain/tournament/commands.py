"""What players and workers can ask of a tournament."""

from dataclasses import dataclass

from ..game.versions import RULES_VERSION
from .events import Result, Terms, WithdrawalReason


@dataclass(frozen=True)
class CreateTournament:
    tournament: str
    organiser: str
    terms: Terms
    seed: bytes
    entry_code: str | None = None
    rules_version: int = RULES_VERSION  # An earlier one only to verify an earlier tournament.


@dataclass(frozen=True)
class Enter:
    player: str
    entry_code: str | None = None
    program: bool = False


@dataclass(frozen=True)
class Withdraw:
    player: str
    reason: WithdrawalReason = "asked"


@dataclass(frozen=True)
class Start:
    player: str


@dataclass(frozen=True)
class Cancel:
    player: str


@dataclass(frozen=True)
class Record:
    game: str
    result: Result


@dataclass(frozen=True)
class Void:
    game: str


@dataclass(frozen=True)
class Proceed:
    """Take the next step, if it is time: start, pair a round, start that round, or end."""

    now: int


Command = Enter | Withdraw | Start | Cancel | Record | Void | Proceed
