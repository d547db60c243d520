"""An RQ worker that runs jobs in its own process, and outlives the absence of Redis."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import structlog
from redis import Redis
from redis.exceptions import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout, NoSuchJobError
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.suspension import is_suspended
from rq.timeouts import JobTimeoutException
from rq.worker_registration import clean_worker_registry

from rommi.domain.store import Store, StoreUnavailable

from .outage import RETRY_SECONDS, Outage
from .queues import SOCKET_TIMEOUT_SECONDS

HEARTBEAT_SECONDS = 1
RQ_HEARTBEAT_SECONDS = 30
POLL_SECONDS = 1

JobFunctions = Mapping[str, Callable[..., None]]

logger = structlog.get_logger()


class Worker(SimpleWorker):
    """`serve` takes the place of RQ's `work`, which records each job in writes that would each
    wait for the disk, and imports whatever function a job names."""

    connection_timeout = SOCKET_TIMEOUT_SECONDS

    def serve(self, functions: JobFunctions, stop: threading.Event, outage: Outage) -> None:
        self.log.setLevel("WARNING")
        self.register_birth()  # type: ignore[no-untyped-call]
        for queue in self.queues:  # All of RQ's upkeep that applies, since no job is recorded.
            clean_worker_registry(queue)
        beat_at = 0.0
        try:
            while not stop.is_set():
                if time.monotonic() >= beat_at:
                    self.heartbeat()
                    beat_at = time.monotonic() + RQ_HEARTBEAT_SECONDS
                outage.end()
                if is_suspended(self.connection):
                    stop.wait(POLL_SECONDS)
                elif job := self._next_job():
                    self._run(job, functions)
        finally:
            self.register_death()  # type: ignore[no-untyped-call]

    def _next_job(self) -> Job | None:
        with suppress(DequeueTimeout, NoSuchJobError):  # A job expires if it waits for too long.
            _, job_id = Queue.lpop(self.queue_keys(), POLL_SECONDS, self.connection)
            return Job.fetch(job_id.decode(), self.connection, self.serializer)
        return None

    def _run(self, job: Job, functions: JobFunctions) -> None:
        try:
            with self.death_penalty_class(job.timeout, JobTimeoutException):
                functions[str(job.func_name)](*job.args)
        except Exception as error:
            logger.error("job_failed", job=job.id, exc_info=error)
        if job.ttl is None:
            job.delete()


def work(
    queues: Sequence[Queue],
    functions: JobFunctions,
    stop: threading.Event,
    outage: Outage | None = None,
) -> None:
    """Take jobs, from the first queue first, until `stop` is set. The job in hand is finished."""
    outage = outage or Outage("queue")
    while not stop.is_set():
        try:
            Worker(queues, serializer=JSONSerializer).serve(functions, stop, outage)
        except RedisError as error:
            outage.note(error)
        stop.wait(RETRY_SECONDS)


def report_readiness(
    store: Store, queue_client: Redis, outage: Outage, stop: threading.Event
) -> None:
    """A worker does not count as running while it is suspended or cannot use its queue."""
    while not stop.is_set():
        with suppress(StoreUnavailable, RedisError):
            if not (outage.is_lasting or is_suspended(queue_client)):
                store.heartbeats.beat("worker")
        stop.wait(HEARTBEAT_SECONDS)
