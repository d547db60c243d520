"""What comes of a game, and of a round."""

from dataclasses import dataclass, field
from fractions import Fraction

from rommi.domain.game import Json
from rommi.domain.tournament.cross_table import share


@dataclass(frozen=True)
class Forfeit:
    """`reason` is one line that goes on from "it"."""

    entry: int
    reason: str
    timeout: bool = False


@dataclass
class GameResult:
    """Winners are entries. `seconds` of thought and numbers of `moves` go by seat."""

    seating: tuple[int, ...]
    seconds: list[float]
    moves: list[int]
    winners: list[int] = field(default_factory=list)
    forfeits: list[Forfeit] = field(default_factory=list)

    def wins(self, entry: int) -> Fraction:
        return share(entry, self.winners)


@dataclass(frozen=True)
class FailedPosition:
    """What a bot was given when it failed, and the reason with its traceback."""

    entry: int
    number: int
    reason: str
    game: Json
    events: list[Json]


@dataclass
class RoundResult:
    games: list[GameResult] = field(default_factory=list)
    positions: list[FailedPosition] = field(default_factory=list)
    records: bytes = b""
