"""A tournament at one point of its log. Nothing here changes: `evolve` makes the next state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..game.state import Status
from .events import EndReason, Result, Terms, TournamentCreated


class Entrant(NamedTuple):
    entries: int = 0  # How often they have entered.
    withdrawn: bool = False
    absences: int = 0  # The games in a row that they have not joined.


class Pairing(NamedTuple):
    round: int
    players: tuple[str, ...]
    game: str | None
    result: Result | None = None
    void: bool = False
    given_up: tuple[tuple[str, int], ...] = ()  # Who withdrew while it was undecided, and when.


@dataclass(frozen=True)
class Tournament:
    id: str
    created: TournamentCreated
    created_at: int
    updated_at: int
    version: int = 1
    status: Status = "open"
    entrants: Mapping[str, Entrant] = field(default_factory=dict)  # In the order of entry.
    entries: int = 0
    rounds: int | None = None  # From the start on.
    paired: int = 0  # The last round that has pairings.
    round: int = 0  # The last round that has started.
    pairings: tuple[Pairing, ...] = ()
    places: Mapping[str, int] = field(default_factory=dict)  # Of games, in `pairings`.
    cancelled: bool = False  # A worker then ends it.
    end_reason: EndReason | None = None
    has_record: bool = False  # Its last event is its end.

    @property
    def terms(self) -> Terms:
        return self.created.terms

    @property
    def is_over(self) -> bool:
        return self.cancelled or self.status == "finished"

    @property
    def players(self) -> list[str]:
        """The players of the standings. One who withdraws before the start is not among them."""
        return self.active if self.rounds is None else list(self.entrants)

    @property
    def active(self) -> list[str]:
        return [player for player, entrant in self.entrants.items() if not entrant.withdrawn]

    @property
    def undecided(self) -> dict[str, Pairing]:
        """By the ids of their games."""
        return {each.game: each for each in self.pairings if each.game and each.result is None}

    def is_active(self, player: str) -> bool:
        return player in self.entrants and not self.entrants[player].withdrawn

    def pairing_of(self, game: str) -> Pairing | None:
        return self.pairings[self.places[game]] if game in self.places else None
