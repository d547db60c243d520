"""The job of a due game or tournament: do what its state says is due. It is safe to repeat."""

from contextlib import suppress

import structlog

from rommi.domain.audit import SigningKey
from rommi.domain.game import Game
from rommi.domain.game.clock import timeout_at
from rommi.domain.game.variants import UnknownVariant
from rommi.domain.services.game_cache import LongWork
from rommi.domain.services.limits import NO_LIMITS, GameLimits
from rommi.domain.services.lobby import Lobby
from rommi.domain.services.quota import RETRY_SECONDS, OverQuota
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import ArchiveUnavailable, Store, StoreUnavailable, keys
from rommi.domain.store.due import LONG_WORK_EVENTS
from rommi.domain.store.outside_variants import OutsideVariants
from rommi.domain.store.whole_logs import WholeLogs

from .after_game import AFTER_GAME
from .director import Director
from .planning import Planner

logger = structlog.get_logger()


class Advance:
    """A game with more than `max_events` to replay, sign or pack is left to `AdvanceLong`."""

    max_events = LONG_WORK_EVENTS

    def __init__(
        self, store: Store, signing_key: SigningKey, limits: GameLimits = NO_LIMITS
    ) -> None:
        self._store, self._outside = store, OutsideVariants(store.connection)
        self._writer = WritePath(
            store, signing_key, max_events=self.max_events, storage_mb=limits.storage_mb
        )
        self._lobby = Lobby(store, self._writer, limits)
        self._planner = Planner(store)
        self._director = Director(store, self._writer, signing_key)

    def __call__(self, game_id: str) -> None:
        """Never raises: the due set, not the queue, is what brings a failed game back."""
        version = 0
        try:
            if self._store.due.is_backed_off(game_id, now()):
                return  # A duplicate of the job that failed.
            version = self._store.log.version(game_id)
            try:
                self._advance(game_id)
            except LongWork:
                self._store.due.move_to_long_lane(game_id, version, now())
            except UnknownVariant as unknown:
                self._outside.note_missing(unknown.name, now())
                self._outside.park(game_id, unknown.name)
                logger.warning("unknown_variant", game=game_id, variant=unknown.name)
            except ArchiveUnavailable:  # A worker never reads the archive: this game is done.
                WholeLogs(self._store.connection).pack(game_id, self._store.log.version(game_id))
        except StoreUnavailable as error:
            logger.warning("store_unavailable", game=game_id, reason=str(error))
        except Exception as error:
            failures = None
            with suppress(StoreUnavailable):
                failures = self._store.due.back_off(game_id, version, now())
            logger.error("job_failed", game=game_id, failures=failures, exc_info=error)

    def _advance(self, game_id: str) -> None:
        if keys.kind_of(game_id) == "tournament" and self._store.log.version(game_id):
            self._director.direct(game_id)
            return
        game = self._writer.games.find(game_id)
        if game is None:
            WholeLogs(self._store.connection).pack(game_id, 0)
            return
        if game.status == "open" and (until := self._kept_open_until(game)) > now():
            self._store.log.put_off(game, until)
        elif game.status != "finished":
            self._lobby.abort_if_too_many_bot_tables(game)
            try:
                game = self._writer.apply(game_id, self._planner.plan).game
            except OverQuota:
                self._store.log.put_off(game, now() + RETRY_SECONDS * 1000)
        if game.status == "finished":
            self._close(game)

    def _kept_open_until(self, game: Game) -> int:
        """Nobody could join while its variant was missing, so its time begins again."""
        lost = self._outside.missing_until(game.variant.name) - game.created_at
        return limit + lost if lost > 0 and (limit := timeout_at(game)) else 0

    def _close(self, game: Game) -> None:
        if game.version > self.max_events:
            raise LongWork
        log = self._store.log
        if not log.is_packed(game.id):
            version, last = log.read(game.id, game.version - 1, 1)
            if version != game.version or last[0].at != game.updated_at:
                self._writer.games.forget(game.id)  # A failover took the end back.
                return
            for step in AFTER_GAME:
                step(self._store, game)
            self._writer.quota.settle(game)
            logger.info("game_finished", game=game.id, reason=game.end_reason, events=game.version)
        WholeLogs(self._store.connection).pack(game.id, game.version)
