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
JOB_LIFE_SECONDS = 30


def open_queues(url: str) -> dict[str, Queue]:
    """In order of priority, on a client of their own: a worker changes its socket timeout."""
    client = Redis.from_url(
        url, protocol=2, socket_timeout=5, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0)
    )
    return {lane: Queue(f"rommi-{lane}", client, serializer=JSONSerializer) for lane in LANES}


def nudge(queue: Queue, game_ids: Iterable[str]) -> None:
    lifetimes = {"ttl": JOB_LIFE_SECONDS, "result_ttl": 0, "failure_ttl": 1}
    queue.enqueue_many(
        [
            Queue.prepare_data(JOB, [game_id], timeout=JOB_TIMEOUT_SECONDS, **lifetimes)  # type: ignore[arg-type]
            for game_id in game_ids
        ]
    )
