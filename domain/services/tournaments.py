"""Setting up, entering and leaving stored tournaments: their rules, with the server's limits."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..audit import SigningKey
from ..game import Game, Refusal
from ..game.events import Event
from ..game.refusal import at_cap
from ..store import Store, keys, lists
from ..store.tournaments import tournaments_of
from ..tournament import Tournament, create, decide
from ..tournament.commands import (
    Cancel,
    Command,
    CreateTournament,
    Enter,
    Record,
    Start,
    Void,
    Withdraw,
)
from ..tournament.results import result_of
from .limits import NO_LIMITS, GameLimits
from .lobby import new_ids
from .quota import ENTRY_BYTES, TOURNAMENT_BYTES, Quota
from .tournament_log import TournamentWriter
from .write_path import IdempotencyKey, now

WAIT_FOR_A_WORKER_SECONDS = 2
EVERY_ONE = 10**6


class Tournaments:
    def __init__(
        self, store: Store, limits: GameLimits = NO_LIMITS, signing_key: SigningKey | None = None
    ) -> None:
        self.writer = TournamentWriter(store, signing_key)
        self.load, self.find = self.writer.states.load, self.writer.states.find
        self._store, self._cap = store, limits.tournaments
        self._quota = Quota(store, limits.storage_mb)
        self._locks = [threading.Lock() for _ in keys.PARTITIONS]

    def create(self, command: CreateTournament, key: IdempotencyKey | None = None) -> Tournament:
        """Store a new tournament, under an id that is chosen here."""
        ids, result = map(keys.tournament_id, new_ids(key)), None
        while result is None:
            command = replace(command, tournament=next(ids))
            if key and self._store.log.version(command.tournament):
                result = self.writer.recall(command.tournament, key)
            else:
                create(command, now())  # Its refusals come before those of a limit.
                self._take_room(command.organiser, TOURNAMENT_BYTES)
                result = self.writer.create(command, key)
        return result.state

    def enter(self, tournament_id: str, command: Enter) -> Tournament:
        if decide(self.load(tournament_id), command):
            self._take_room(command.player, ENTRY_BYTES, besides=tournament_id)
        return self.execute(tournament_id, command)

    def start(self, tournament_id: str, player_id: str) -> Tournament:
        started = self.execute(tournament_id, Start(player_id))
        return self._once(started, lambda each: each.round > 0)

    def cancel(self, tournament_id: str, player_id: str) -> Tournament:
        cancelled = self.execute(tournament_id, Cancel(player_id))
        return self._once(cancelled, lambda each: each.status == "finished")

    def call_off(self, tournament_id: str) -> None:
        """For the operator, who cancels in the organiser's place."""
        self.execute(tournament_id, Cancel(self.load(tournament_id).created.organiser))

    def record(self, game: Game) -> None:
        """Tell a finished game's tournament its result, and that it is void if it is."""
        fixture = game.created.fixture
        if fixture and self.find(fixture.tournament):
            self._apply(fixture.tournament, lambda state: _recorded(state, game))
            if self._store.ratings.is_void(game.id):
                self.execute(fixture.tournament, Void(game.id))

    def retire(self, player_id: str) -> None:
        """For a ban or a deletion. A tournament that has started goes on without its organiser."""
        for tournament_id in self._unfinished(player_id):
            with suppress(Refusal):  # It has just ended, or the job will withdraw the player.
                tournament = self.load(tournament_id)
                if tournament.status == "open" and tournament.created.organiser == player_id:
                    self.execute(tournament.id, Cancel(player_id))
                else:
                    self.execute(tournament.id, Withdraw(player_id, "ineligible"))

    def execute(self, tournament_id: str, command: Command) -> Tournament:
        return self._apply(tournament_id, lambda tournament: decide(tournament, command))

    def _apply(self, tournament_id: str, plan: Callable[[Tournament], list[Event]]) -> Tournament:
        """A crowd enters at once, so requests take turns in place of losing races to append."""
        self.load(tournament_id)  # A long replay pauses, which must not happen under the lock.
        with self._locks[keys.partition_of(tournament_id)]:
            if not plan(tournament := self.load(tournament_id)):
                return tournament
            return self.writer.apply(tournament_id, lambda latest, _: plan(latest)).state

    def _take_room(self, player_id: str, size: int, besides: str = "") -> None:
        cap = self._cap
        if cap is not None and len(set(self._unfinished(player_id)) - {besides}) >= cap:
            detail = f"You organise or play in {cap} unfinished tournaments, which is the limit."
            raise at_cap("tournaments", f"{detail} Cancel one, or withdraw from one.")
        self._quota.spend(player_id, size)

    def _unfinished(self, player_id: str) -> list[str]:
        scopes = [tournaments_of(player_id)]
        listed = self._store.lists.page(scopes, EVERY_ONE, statuses=lists.UNFINISHED)
        return [*map(lists.game_at, listed)]

    def _once(self, tournament: Tournament, is_done: Callable[[Tournament], bool]) -> Tournament:
        """Only a worker pairs or signs. The reply is clearer once it has."""
        give_up_at = time.monotonic() + WAIT_FOR_A_WORKER_SECONDS
        while not is_done(tournament) and time.monotonic() < give_up_at:
            time.sleep(0.02)
            tournament = self.load(tournament.id)
        return tournament


def _recorded(tournament: Tournament, game: Game) -> list[Event]:
    """A walkover depends on who has withdrawn, so it is worked out on the state that it follows."""
    pairing = tournament.pairing_of(game.id)
    return decide(tournament, Record(game.id, result_of(pairing, game))) if pairing else []
