"""The RQ queues: one for each lane of due games, and one for each other kind of slow job."""

from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.serializers import JSONSerializer

from rommi.domain.store.due import BOTS, LONG, PEOPLE

REVIEWS, WEBHOOKS = "reviews", "webhooks"

# From a queue's name to the seconds after which its jobs are interrupted.
FAST_QUEUES = {PEOPLE: 60, BOTS: 60}
"""A worker's own, in order of priority. Their jobs take one time slice."""
SLOW_QUEUES = {LONG: 3600, REVIEWS: 600, WEBHOOKS: 60}
"""Each is served by a process of its own, which the worker starts."""

JOB_LIFE_SECONDS = 10  # By then a job's lease has run out, and another can take its place.
SOCKET_TIMEOUT_SECONDS = 3


def open_queues(url: str) -> dict[str, Queue]:
    """They have a client of their own, because waiting for a job takes a longer timeout."""
    client = Redis.from_url(
        url,
        protocol=2,
        socket_timeout=SOCKET_TIMEOUT_SECONDS,
        socket_connect_timeout=SOCKET_TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )
    return {
        name: Queue(f"rommi-{name}", client, default_timeout=seconds, serializer=JSONSerializer)
        for name, seconds in (FAST_QUEUES | SLOW_QUEUES).items()
    }
