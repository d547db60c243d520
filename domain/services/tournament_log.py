"""Loading and changing stored tournaments, on the same write path as games."""

from collections.abc import Sequence
from itertools import chain

from ..audit import SigningKey
from ..game.events import Entry
from ..pacing import paced
from ..store import Store
from ..store.log import Change
from ..store.log_reader import NO_END
from ..tournament import Tournament, create, replay
from ..tournament.commands import CreateTournament
from .state_cache import StateCache
from .write_path import IdempotencyKey, Writer, WriteResult, now

CACHED_TOURNAMENTS = 128


class TournamentCache(StateCache[Tournament]):
    """It needs no snapshots, because the rules bound the length of a log."""

    noun = "tournament"

    def _after(self, state: Tournament, entries: Sequence[Entry]) -> Tournament:
        return replay(entries, state)

    def _replayed(self, log_id: str, up_to: int = NO_END) -> Tournament | None:
        entries = self._log.entries(log_id, up_to=up_to)
        first = next(entries, None)
        return first and replay(paced(chain([first], entries)))


class TournamentWriter(Writer[Tournament]):
    def __init__(self, store: Store, signing_key: SigningKey | None = None) -> None:
        super().__init__(store, TournamentCache(store, CACHED_TOURNAMENTS), signing_key)

    def create(
        self, command: CreateTournament, key: IdempotencyKey | None = None
    ) -> WriteResult[Tournament] | None:
        """None if the id belongs to a tournament that another request made."""
        result = self._append(None, create(command, at := now()), at, key)
        return result or self.recall(command.tournament, key)

    def _change(
        self, before: Tournament | None, entries: list[Entry], at: int
    ) -> Change[Tournament]:
        return Change(before, entries, replay(entries, before), idle_at=0 if entries else at)
