"""An RQ worker that runs jobs in its own process, and outlives the absence of Redis."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import FrameType

import structlog
from redis.exceptions import RedisError
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer

from rommi.domain.store import Store, StoreUnavailable

from .jobs import Jobs

HEARTBEAT_SECONDS = 1

logger = structlog.get_logger()


def work(store: Store, jobs: Jobs, queues: Mapping[str, Queue], stop: threading.Event) -> None:
    """Take jobs until `stop` is set, or a signal comes. The job in hand is finished first."""

    class GameJob(Job):
        @property
        def func(self) -> Callable[[str], None]:
            return jobs.advance  # Whatever the queue says: it cannot name code to run.

    class GameWorker(SimpleWorker):
        max_connection_wait_time = 1.0

        def request_stop(self, signum: int, frame: FrameType | None) -> None:
            stop.set()
            super().request_stop(signum, frame)  # type: ignore[no-untyped-call]

    threading.Thread(target=_beat, args=(store, stop), daemon=True).start()
    in_order = list(queues.values())
    while not stop.is_set():
        try:
            GameWorker(
                [queue.name for queue in in_order],
                connection=in_order[0].connection,
                job_class=GameJob,
                serializer=JSONSerializer,
                worker_ttl=20,
            ).work(logging_level="WARNING")
        except RedisError as error:
            logger.warning("queue_unavailable", reason=str(error))
        stop.wait(0.5)


def _beat(store: Store, stop: threading.Event) -> None:
    while not stop.is_set():
        with suppress(StoreUnavailable):
            store.server.beat("worker")
        stop.wait(HEARTBEAT_SECONDS)
