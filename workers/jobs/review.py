"""The job of a game that waits for its review. If it dies, the game is soon due again."""

import msgspec
import structlog
from rq import Queue

from rommi.domain.game.events import GameEnded
from rommi.domain.review import review
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.reviews import MAX_EVENTS

from ..queues import JOB_LIFE_SECONDS

QUEUE_DEPTH = 4
LEASE_MS, LEASE_MS_PER_EVENT = 5000, 10
RETRY_MS = 5 * 60 * 1000

logger = structlog.get_logger()


def queue_reviews(store: Store, queue: Queue) -> None:
    """Top the queue up. A job that is lost is queued again, since its game is still due."""
    if due := store.reviews.due(now(), QUEUE_DEPTH):
        queued = queue.get_job_ids()
        wanted = [game for game in due if f"review-{game}" not in queued]
        queue.enqueue_many(
            [
                Queue.prepare_data("review", [game], job_id=f"review-{game}", ttl=JOB_LIFE_SECONDS)
                for game in wanted[: max(QUEUE_DEPTH - len(queued), 0)]
            ]
        )


class Review:
    def __init__(self, store: Store) -> None:
        self._log, self._reviews = store.log, store.reviews

    def __call__(self, game_id: str) -> None:
        try:
            events = min(self._log.version(game_id), MAX_EVENTS)
            if self._reviews.lease(game_id, now(), now() + LEASE_MS + LEASE_MS_PER_EVENT * events):
                self._review(game_id)
                self._reviews.settle(game_id)
        except StoreUnavailable as error:
            logger.warning("store_unavailable", game=game_id, reason=str(error))
        except Exception:
            self._reviews.put_off(game_id, now() + RETRY_MS)
            raise

    def _review(self, game_id: str) -> None:
        if self._reviews.get(game_id):
            return
        log = list(self._log.entries(game_id, up_to=MAX_EVENTS))
        # A failover can take the end of a game back.
        if len(log) == MAX_EVENTS or any(isinstance(last.event, GameEnded) for last in log[-1:]):
            self._reviews.put(game_id, msgspec.json.encode(review(log)))
            logger.info("game_reviewed", game=game_id, events=len(log))
