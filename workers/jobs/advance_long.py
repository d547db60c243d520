"""The job of a tournament, or of a game that takes long to replay, sign or pack.

It runs in a process of its own.
"""

import threading
from contextlib import suppress

import structlog

from rommi.domain.services.write_path import now
from rommi.domain.store import StoreUnavailable, keys
from rommi.domain.store.log_reader import NO_END
from rommi.domain.store.whole_logs import WholeLogs

from .advance import Advance

RENEW_SECONDS = 1

logger = structlog.get_logger()


class AdvanceLong(Advance):
    """It outlasts a lease, so it claims the game and renews the claim as it works."""

    max_events = NO_END

    def _advance(self, game_id: str) -> None:
        log = self._store.log
        if log.is_archived(
            game_id
        ):  # The archive is here only for a result that a tournament lacks.
            WholeLogs(self._store.connection).pack(game_id, log.version(game_id))
            return
        due, job_id = self._store.due, keys.new_id()
        claim = due.claim(game_id, job_id, now())
        if claim == "held":
            self._advance_claimed(game_id, job_id)
        elif claim == "lapsed":  # This game may be what kills the process, so it has to back off.
            failures = due.back_off(game_id, self._store.log.version(game_id), now())
            logger.warning("job_lost", game=game_id, failures=failures)

    def _advance_claimed(self, game_id: str, job_id: str) -> None:
        done = threading.Event()

        def renew() -> None:
            while not done.wait(RENEW_SECONDS):
                with suppress(StoreUnavailable):
                    self._store.due.claim(game_id, job_id, now())

        (renewer := threading.Thread(target=renew, daemon=True)).start()
        try:
            super()._advance(game_id)
        finally:
            done.set()
            renewer.join()
            self._store.due.release(game_id)
