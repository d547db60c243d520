"""What the server has to do in a tournament now. It runs in the long lane, and is safe to repeat.

A round's pairings are stored before its games are created, so after a crash at any point the next
job finds the same games missing, and no round is paired twice.
"""

import secrets
from contextlib import suppress
from functools import partial

import structlog

from rommi.domain.audit import SigningKey
from rommi.domain.game import Refusal
from rommi.domain.game.events import Event
from rommi.domain.services.tournaments import Tournaments
from rommi.domain.services.write_path import WritePath
from rommi.domain.store import ArchiveUnavailable, Store, lists
from rommi.domain.tournament import Tournament, decide
from rommi.domain.tournament.commands import Proceed, Withdraw
from rommi.domain.tournament.results import game_for, giving_up
from rommi.domain.tournament.state import Pairing

logger = structlog.get_logger()


class Director:
    def __init__(self, store: Store, games: WritePath, signing_key: SigningKey) -> None:
        self._store, self._games = store, games
        self._tournaments = Tournaments(store, signing_key=signing_key)

    def direct(self, tournament_id: str) -> None:
        while True:
            tended = self._without_ineligible(self._tournaments.load(tournament_id))
            self._tend_games(tended)
            if not self._proceed(tended):
                return

    def _proceed(self, tended: Tournament) -> bool:
        """False if there is nothing more to do."""
        if not (
            result := self._tournaments.writer.apply(tended.id, partial(_next, tended))
        ).entries:
            return result.state.version != tended.version
        logger.info(result.entries[-1].event.type, tournament=tended.id, round=result.state.paired)
        return True

    def _without_ineligible(self, tournament: Tournament) -> Tournament:
        """Withdraws those who are banned or deleted, and programs if it is for people."""
        players = [] if tournament.is_over else tournament.active
        for player_id, profile in self._store.players.profiles(players).items():
            if profile.status != "active" or (profile.program and not tournament.terms.programs):
                with suppress(Refusal):  # It has just been cancelled.
                    command = Withdraw(player_id, "ineligible")
                    tournament = self._tournaments.execute(tournament.id, command)
        return tournament

    def _tend_games(self, tournament: Tournament) -> None:
        """One read of a list tells which games are under way, so that those need not be loaded."""
        if tournament.status == "finished" or not (undecided := tournament.undecided):
            return
        scopes, variant = [lists.games_of(tournament.id)], tournament.terms.variant.name
        listed = self._store.lists.page(
            scopes, len(undecided), statuses=lists.UNFINISHED, variant=variant
        )
        under_way = {*map(lists.game_at, listed)}
        for game_id, pairing in undecided.items():
            if game_id not in under_way or pairing.given_up or tournament.cancelled:
                with suppress(ArchiveUnavailable):  # The next job looks again.
                    self._tend_game(tournament, pairing, game_id)

    def _tend_game(self, tournament: Tournament, pairing: Pairing, game_id: str) -> None:
        game = self._games.games.find(game_id)
        if game is None and tournament.cancelled:
            return
        if game is None:
            self._games.create(game_for(tournament, pairing, secrets.token_bytes(32)))
        if game and game.status == "finished":
            self._tournaments.record(game)
        elif pairing.given_up or tournament.cancelled:
            self._games.apply(game_id, lambda latest, _: giving_up(pairing, latest))


def _next(tended: Tournament, latest: Tournament, at: int) -> list[Event]:
    """No step is taken while there are games to create or to call off that `tended` lacks."""
    is_tended = (latest.paired, latest.cancelled) == (tended.paired, tended.cancelled)
    return decide(latest, Proceed(at)) if is_tended else []
