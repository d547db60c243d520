"""The RQ queues, one to a lane. A job on them is only a nudge, and nothing is kept of it."""

from collections.abc import Iterable

from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.serializers import JSONSerializer

from rommi.domain.store.due import LANES

JOB = "advance"
JOB_TIMEOUT_SECONDS = 60
JOB_LIFE_SECONDS = 10  # By then its lease has run out, and another job has taken its place.
SOCKET_TIMEOUT_SECONDS = 3


def open_queues(url: str) -> dict[str, Queue]:
    """In order of priority, on a client of their own: waiting for a job takes a longer timeout."""
    client = Redis.from_url(
        url,
        protocol=2,
        socket_timeout=SOCKET_TIMEOUT_SECONDS,
        socket_connect_timeout=SOCKET_TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )
    return {lane: Queue(f"rommi-{lane}", client, serializer=JSONSerializer) for lane in LANES}


def enqueue(queue: Queue, game_ids: Iterable[str]) -> None:
    jobs = [Queue.prepare_data(JOB, [game_id], ttl=JOB_LIFE_SECONDS) for game_id in game_ids]
    queue.enqueue_many(jobs)
