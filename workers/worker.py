"""An RQ worker that runs jobs in its own process, and outlives the absence of Redis."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import structlog
from redis import Redis
from redis.exceptions import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException

from rommi.domain.store import Store, StoreUnavailable

from .jobs.advance import Jobs
from .outage import RETRY_SECONDS, Outage
from .queues import JOB_TIMEOUT_SECONDS, SOCKET_TIMEOUT_SECONDS

HEARTBEAT_SECONDS = 1
RQ_HEARTBEAT_SECONDS = 30
POLL_SECONDS = 1

logger = structlog.get_logger()


class GameWorker(SimpleWorker):
    """Keeps no record of a job: the due set has that, and each write may wait for the disk."""

    connection_timeout = SOCKET_TIMEOUT_SECONDS

    def __init__(
        self, queues: list[Queue], jobs: Jobs, stop: threading.Event, outage: Outage
    ) -> None:
        super().__init__(
            queues, serializer=JSONSerializer, worker_ttl=RQ_HEARTBEAT_SECONDS + JOB_TIMEOUT_SECONDS
        )
        self._jobs, self._stop, self._outage = jobs, stop, outage
        self._beat_at = 0.0

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        """None ends `work`."""
        try:
            while not self._stop.is_set():
                self.heartbeat()
                self._outage.end()
                with suppress(DequeueTimeout):
                    return Queue.dequeue_any(
                        self.queues, POLL_SECONDS, self.connection, serializer=self.serializer
                    )
        except RedisError as error:
            self._outage.note(error)
        return None

    def execute_job(self, job: Job, queue: Queue) -> None:
        with self.death_penalty_class(JOB_TIMEOUT_SECONDS, JobTimeoutException):
            self._jobs.advance(*job.args)  # Whatever the job says: it cannot name code to run.

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        if time.monotonic() >= self._beat_at:
            super().heartbeat(timeout, pipeline)
            self._beat_at = time.monotonic() + RQ_HEARTBEAT_SECONDS

    def subscribe(self) -> None:
        """RQ's remote control needs a thread, which would be left over after each outage."""

    def _install_signal_handlers(self) -> None:
        """RQ's handlers raise in whatever code is running. Those that set `stop` stay."""


def work(store: Store, jobs: Jobs, queues: Mapping[str, Queue], stop: threading.Event) -> None:
    """Take jobs until `stop` is set. The job in hand is finished first."""
    in_order, outage = list(queues.values()), Outage("queue")
    threading.Thread(target=_beat, args=(store, in_order[0].connection, stop), daemon=True).start()
    logger.info("worker_started")
    while not stop.is_set():
        try:
            GameWorker(in_order, jobs, stop, outage).work(logging_level="WARNING")
        except RedisError as error:
            outage.note(error)
        stop.wait(RETRY_SECONDS)


def _beat(store: Store, queue_client: Redis, stop: threading.Event) -> None:
    """A worker that cannot reach its queue does not count as running."""
    while not stop.is_set():
        with suppress(StoreUnavailable, RedisError):
            queue_client.ping()
            store.server.beat("worker")
        stop.wait(HEARTBEAT_SECONDS)
