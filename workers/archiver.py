"""Moves finished games from Redis to the archive.

A game leaves Redis only after the archive has committed it, and until then the store lists it as
pending. So an archiver can be killed at any point, and any number can run.
"""

import threading
from itertools import filterfalse

import structlog

from rommi.domain.archive import Archive, ArchivedGame, WrongArchive, pairing
from rommi.domain.batches import batches
from rommi.domain.services.maintenance.stored_logs import (
    Damaged,
    expecting_damage,
    replayed,
    stored_entries,
)
from rommi.domain.services.write_path import now
from rommi.domain.store import ArchiveUnavailable, Store, StoreUnavailable, packing
from rommi.domain.store.archiving import Marker

from .outage import Outage

POLL_SECONDS = 0.5
RETRY_SECONDS = 2
DAMAGED_RETRY_MS = 60 * 60 * 1000

logger = structlog.get_logger()


class Archiver:
    def __init__(self, store: Store, archive: Archive, after_seconds: int) -> None:
        self._store, self._archive, self._after_ms = store, archive, after_seconds * 1000

    def run(self, stop: threading.Event) -> None:
        logger.info("archiver_started")
        outage, pause, has_searched = Outage("archive"), 0.0, False
        while not stop.wait(pause):
            try:
                has_searched = has_searched or self._search(stop)
                pause = 0 if self.move_some() else POLL_SECONDS
            except (StoreUnavailable, WrongArchive) as error:
                if isinstance(error, ArchiveUnavailable | WrongArchive):  # Workers log the others.
                    outage.note(error)
                pause = RETRY_SECONDS
            else:
                if not pause:
                    outage.end()

    def move_some(self) -> bool:
        """One batch, in one transaction. False if no game was due."""
        archiving = self._store.archiving
        if not archiving.any_due(now() - self._after_ms):
            return False
        pairing.pair(self._store, self._archive)
        due = archiving.take(now() - self._after_ms)
        if batch := [archived for each in due if (archived := self._prepared(each))]:
            self._archive.database.put(batch)
            games = [archived.game for archived in batch]
            markers = {game.id: Marker.of(game.version, game.end_reason) for game in games}
            reviewed = {archived.game.id for archived in batch if archived.review}
            # A game that has only come again for its review is in older copies of the archive too.
            if latest := next(filterfalse(self._store.log.is_archived, markers), None):
                archiving.note_latest(latest)
            logger.info("games_archived", games=archiving.finish(markers, reviewed))
        return True

    def _search(self, stop: threading.Event) -> bool:
        """Version 0.1.0 recorded no transfers. Until a rebuild has, each archiver does so once."""
        if self._store.data_version.needs_rebuild():
            for game_ids in batches(self._store.log.game_ids()):
                if stop.is_set():
                    return False
                self._store.archiving.add(game_ids)
        return True

    def _prepared(self, game_id: str) -> ArchivedGame | None:
        """None if the game is not to move now. A log that cannot be replayed stays in Redis.

        An archived game comes again when it has got a review, and is simply stored again.
        """
        archiving, log = self._store.archiving, self._store.log
        try:
            with expecting_damage():
                if not log.is_packed(game_id):
                    archiving.cancel(game_id)
                    return None
                found = replayed(game_id, stored_entries(self._store, game_id))
                blocks = list(packing.blocks_of(log.rows(game_id)))
            if (game := found.game).status != "finished":
                raise Damaged("Its log is packed, but has no end.")
        except Damaged as damage:
            logger.error("archiving_failed", game=game_id, reason=str(damage))
            archiving.put_off(game_id, now() - self._after_ms + DAMAGED_RETRY_MS)
            return None
        if game.updated_at > now() - self._after_ms:  # It was restored, or came from 0.1.0.
            archiving.put_off(game_id, game.updated_at)
            return None
        return ArchivedGame(game, blocks, found.snapshots, self._store.reviews.unarchived(game_id))
