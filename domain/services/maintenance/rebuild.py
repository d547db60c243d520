"""Making every projection again from the logs, while games are played and rated."""

from collections.abc import Iterable
from contextlib import closing, suppress

from ... import ratings
from ...game import Game
from ...game.variants.placeholder import Placeholder
from ...store import Store, keys, tournaments
from ...store.due import LONG
from ...store.indexes import IndexEntry, Indexes
from ...store.lists import Listing, listings_of
from ...store.outside_variants import OutsideVariants
from ...store.rating_draft import RatingDraft
from ...tournament import Tournament
from ..game_cache import GameCache
from ..progress import Progress
from ..tournament_log import CACHED_TOURNAMENTS, TournamentCache
from .rerate import Rerating
from .stored_logs import (
    Damaged,
    Replayed,
    expecting_damage,
    kept_tournament,
    replayed,
    stored_entries,
)

GAP = "Its log has a gap, or does not end where it claims to."


class Rebuild:
    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self._progress = store, progress
        self._indexes = Indexes(store.connection)
        self._cache, self._outside = GameCache(store), OutsideVariants(store.connection)
        self._tournaments = TournamentCache(store, CACHED_TOURNAMENTS)
        self.games = self.tournaments = self.damaged = self.removed = self.rated = 0

    def run(self, order: Iterable[str] = ()) -> None:
        """Games that the store's own rating order lacks are rated in `order`, if it has them."""
        self._store.name_index.rebuild()
        with closing(RatingDraft(self._store.connection)) as draft:
            for game_id in self._progress.through_games("Listing games", self._store):
                self._rebuild_game(game_id, draft)
            tournament_ids = self._store.log.tournament_ids()
            for tournament_id in self._progress.through("Listing tournaments", tournament_ids):
                self._rebuild_tournament(tournament_id)
            for entry in self._progress.through("Checking lists", self._indexes.entries()):
                with suppress(Damaged):  # Its entries stay until it can be loaded again.
                    self.removed += self._remove_if_stale(entry)
            draft.arrange(order)
            self.rated = Rerating(self._store, self._cache, draft).run(self._progress)
        self._store.data_version.note_indexes_built()

    def _rebuild_game(self, game_id: str, draft: RatingDraft) -> None:
        try:
            game = self._reindexed(game_id)
        except Damaged as damage:
            self.damaged += 1
            self._progress.warn(f"Could not rebuild game {game_id}: {damage}")
            return
        self.games += 1
        self._outside.add(game.variant.name)
        self._store.archiving.add([game_id])
        if ratings.counts(game):
            draft.note(game_id, game.updated_at)

    def _rebuild_tournament(self, tournament_id: str) -> None:
        try:
            tournament = kept_tournament(self._store, tournament_id)
            while not self._store.log.reindex(tournament):
                earlier, tournament = tournament, kept_tournament(self._store, tournament_id)
                if tournament.version == earlier.version:
                    raise Damaged(GAP)
        except Damaged as damage:
            self.damaged += 1
            self._progress.warn(f"Could not rebuild tournament {tournament_id}: {damage}")
            return
        self.tournaments += 1
        self._outside.add(tournament.terms.variant.name)

    def _reindexed(self, game_id: str) -> Game:
        found = replayed(game_id, stored_entries(self._store, game_id))
        self._write_snapshots(found)
        game = found.game
        with expecting_damage():
            while not self._store.log.reindex(game, due=not self._store.log.is_packed(game_id)):
                earlier, game = game, self._caught_up(game)
                if game == earlier:
                    raise Damaged(GAP)
        return game

    def _caught_up(self, game: Game) -> Game:
        if isinstance(game.variant, Placeholder):  # The cache is for games that can be played.
            return replayed(game.id, stored_entries(self._store, game.id)).game
        self._cache.remember(game)
        return self._cache.load(game.id)

    def _write_snapshots(self, found: Replayed) -> None:
        log, game_id = self._store.log, found.game.id
        self._indexes.clear_checkpoints(game_id)
        if log.archive and log.is_archived(game_id):
            self._indexes.set_snapshot(game_id, None)
            log.archive.set_snapshots(game_id, found.snapshots)
            return
        self._indexes.set_snapshot(game_id, found.before_deal)
        for checkpoint in found.checkpoints:
            log.add_checkpoint(checkpoint)

    def _remove_if_stale(self, entry: IndexEntry) -> bool:
        """If the log changes between the check and the removal, it is checked again."""
        log_id, checked = entry.log_id or "", None
        while True:
            with expecting_damage():
                state = self._cache.find(log_id) or self._tournaments.find(log_id)
            version = state.version if state else 0
            if version == checked or (state and self._belongs(entry, state)):
                return False
            if self._indexes.remove(entry, version):
                return True
            checked = version

    def _belongs(self, entry: IndexEntry, state: Game | Tournament) -> bool:
        if entry.scope is None:
            is_long = entry.key == keys.due(entry.partition, LONG)  # A game may await repacking.
            return is_long or (isinstance(state, Game) and not self._store.log.is_packed(state.id))
        listings = listings_of(state) if isinstance(state, Game) else tournaments.listings_of(state)
        return Listing(entry.scope, entry.text) in listings
