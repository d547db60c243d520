"""The one job: ask a game's state what is due, and do it. Running it twice is harmless."""

from contextlib import suppress

import structlog

from rommi.domain import ratings
from rommi.domain.audit import SigningKey
from rommi.domain.game import Game
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.write_path import WritePath, now

from .planning import Planner

logger = structlog.get_logger()


class Jobs:
    def __init__(self, store: Store, signing_key: SigningKey) -> None:
        self._store = store
        self._writer = WritePath(store, signing_key)
        self._planner = Planner(store)

    def advance(self, game_id: str) -> None:
        """Never raises: the due set, not the queue, is what brings a failed game back."""
        version = None
        try:
            if self._store.due.is_backed_off(game_id, now()):
                return  # A double of the job that failed.
            version = self._store.log.version(game_id)
            self._advance(game_id)
        except StoreUnavailable as error:
            logger.warning("store_unavailable", game=game_id, reason=str(error))
        except Exception as error:
            failures = None
            with suppress(StoreUnavailable):
                failures = self._store.due.back_off(game_id, version or 0, now())
            logger.error("job_failed", game=game_id, failures=failures, exc_info=error)

    def _advance(self, game_id: str) -> None:
        game = self._writer.games.find(game_id)
        if game is None:
            self._store.log.retire(game_id, [])
            return
        if game.status != "finished":
            game = self._writer.apply(game_id, self._planner.plan).game
        if game.status == "finished":
            self._close(game)

    def _close(self, game: Game) -> None:
        entries = list(self._store.log.entries(game.id))
        if len(entries) != game.version or entries[-1].at != game.updated_at:
            self._writer.games.forget(game.id)  # A failover took the end back.
            return
        ratings.rate(game, self._store.ratings)
        self._store.log.retire(game.id, entries)
        logger.info("game_finished", game=game.id, reason=game.end_reason, events=game.version)
