"""Copying a store that may be in use into a backup."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from ...audit import SigningKey
from ...store import Store, packing
from ...store.backup import BackupStore, PublicKey, StoredGame, StoredPlayer, StoredTournament
from ..maintenance.stored_logs import (
    Damaged,
    expecting_damage,
    kept_tournament,
    replayed,
    stored_entries,
)
from ..progress import Progress
from . import backup_file as parts
from .backup_file import BackupWriter


class Backup:
    def __init__(self, store: Store, signing_key: SigningKey | None, progress: Progress) -> None:
        self._store, self._signing_key, self._progress = store, signing_key, progress
        self.games = self.tournaments = self.players = self.damaged = 0

    def write_to(self, file: BackupWriter) -> None:
        """Each part is read before those that it refers to, so nothing that it needs is missed."""
        through, backup_store = self._progress.through, BackupStore(self._store.connection)
        file.write(parts.ADMIN_LOG, self._store.admin_log)
        file.write(parts.VOIDED_GAMES, backup_store.voided_games())
        file.write(parts.INVITATIONS, backup_store.invitations())
        file.write(
            parts.RATING_ORDER, through("Saving the rating order", self._store.ratings.order())
        )
        file.write(parts.RECEIPTS, through("Saving receipts", backup_store.receipts()))
        self.tournaments = file.write(parts.TOURNAMENTS, self._tournaments())
        self.games = file.write(parts.GAMES, self._games())
        self.players = file.write(parts.PLAYERS, self._players(backup_store))
        public_keys = self._store.public_keys.all()
        file.write(parts.PUBLIC_KEYS, (PublicKey(*pair) for pair in public_keys.items()))
        file.write(parts.SIGNING_KEY, [self._signing_key.to_text()] if self._signing_key else [])

    def _games(self) -> Iterator[StoredGame]:
        for game_id in self._progress.through_games("Saving games", self._store):
            try:
                # Restore refuses a whole file if one of its games fails these checks.
                game = replayed(game_id, stored_entries(self._store, game_id)).game
                with expecting_damage():
                    stored = StoredGame.of(game, self._store.log.rows(game_id, 0, game.version))
                    packing.check_size(stored.log)
            except Damaged as damage:
                self._leave_out(f"game {game_id}: {damage}")
            else:
                with suppress(Damaged), expecting_damage():  # A player can ask for it again.
                    stored.review = msgspec.json.decode(self._store.reviews.get(game_id) or "null")
                yield stored

    def _tournaments(self) -> Iterator[StoredTournament]:
        log = self._store.log
        for tournament_id in self._progress.through("Saving tournaments", log.tournament_ids()):
            try:
                version = kept_tournament(self._store, tournament_id).version
                with expecting_damage():
                    block = packing.block_of(log.rows(tournament_id, 0, version), version, version)
                    packing.check_size(block)
            except Damaged as damage:
                self._leave_out(f"tournament {tournament_id}: {damage}")
            else:
                yield StoredTournament(tournament_id, block)

    def _players(self, backup_store: BackupStore) -> Iterator[StoredPlayer]:
        for player_id, stored in self._progress.through("Saving players", backup_store.players()):
            try:
                yield StoredPlayer.of(player_id, stored)
            except (ValueError, msgspec.ValidationError) as error:
                self._leave_out(f"player {player_id}: {error}.")

    def _leave_out(self, what_and_why: str) -> None:
        self.damaged += 1
        self._progress.warn(f"Left out {what_and_why}")
