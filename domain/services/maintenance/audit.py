"""Checking a stored game or tournament as `rommi verify` checks a record."""

from collections.abc import Iterator
from contextlib import suppress

from ...audit import Fault, Report, check_log
from ...audit.tournaments import TournamentReport, check_tournament_log
from ...game import VARIANTS, Game
from ...game.events import GameCreated
from ...store import Store
from ...tournament import Tournament
from ..game_cache import GameCache
from .stored_logs import Damaged, expecting_damage, replayed_tournament, require_own, stored_entries


def audit_game(store: Store, game_id: str) -> Report:
    """Raises `UnknownVariant` if the rules to check it by are not installed."""
    entries = []
    try:
        entries = list(stored_entries(store, game_id))
        if isinstance(created := entries[0].event, GameCreated):
            VARIANTS.require(created.variant.name, created.variant.rules)
        # After the log: a worker may have signed it with a key that it has only just published.
        public_keys = store.public_keys.all()
        with expecting_damage():
            report = check_log(entries, public_keys)
        if not report.ok:
            return Report(game_id, len(entries), report.fault, report.state, report.signed_by)
        require_own(game_id, report.game)
        return report
    except Damaged as damage:
        return Report(game_id, len(entries), Fault(None, str(damage)), None)


def audit_tournament(store: Store, tournament_id: str) -> TournamentReport:
    """Its results are held against its games, which `audit_game` checks. It raises as that does."""
    entries = []
    try:
        entries = list(stored_entries(store, tournament_id))
        tournament = replayed_tournament(tournament_id, entries)
        VARIANTS.require(tournament.terms.variant.name, tournament.terms.variant.rules)
        games = {game.id: game for game in _finished_games(store, tournament)}
        with expecting_damage():
            return check_tournament_log(entries, games, store.public_keys.all())
    except Damaged as damage:
        fault = Fault(None, str(damage))
        return TournamentReport(tournament_id, len(entries), fault, None, None, 0, ())


def _finished_games(store: Store, tournament: Tournament) -> Iterator[Game]:
    cache = GameCache(store)
    for game_id in tournament.places:
        with suppress(Damaged), expecting_damage():
            if (game := cache.find(game_id)) and game.status == "finished":
                yield game
