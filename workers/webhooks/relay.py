"""Passes the outbox on to the players who have a webhook, and queues a job for each who is due."""

import threading

import structlog
from redis.exceptions import RedisError
from rq import Queue

from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreUnavailable

from ..outage import Outage
from ..queues import JOB_LIFE_SECONDS

POLL_SECONDS = 0.2
MESSAGES_PER_POLL = 128  # Of each partition.
QUEUE_DEPTH = 256

logger = structlog.get_logger()


class WebhookRelay:
    def __init__(self, store: Store, queue: Queue) -> None:
        self._store, self._queue = store, queue

    def run(self, stop: threading.Event) -> None:
        outage = Outage("store")
        while not stop.wait(POLL_SECONDS):
            try:
                self.relay()
                self.dispatch()
                outage.end()
            except (StoreUnavailable, RedisError) as error:
                outage.note(error)
            except Exception as error:  # It is a thread, which nothing else would restart.
                logger.error("dispatcher_failed", exc_info=error)
                stop.wait(1)

    def relay(self) -> None:
        """A message leaves the outbox last, so a crash can repeat it but not lose it."""
        if messages := self._store.outbox.oldest(MESSAGES_PER_POLL):
            self._store.webhooks.add(messages, now())
            self._store.outbox.remove(messages)

    def dispatch(self) -> None:
        webhooks = self._store.webhooks
        if due := webhooks.due_by(now(), QUEUE_DEPTH):
            jobs = [
                Queue.prepare_data("deliver", [player_id, lease], ttl=JOB_LIFE_SECONDS)
                for player_id in due[: max(QUEUE_DEPTH - self._queue.count, 0)]
                if (lease := webhooks.lease(player_id, now()))
            ]
            self._queue.enqueue_many(jobs)
