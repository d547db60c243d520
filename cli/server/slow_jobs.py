"""A worker's children: one process for each slow queue, so that its jobs hold up no bot."""

import os
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress

from redis.exceptions import RedisError
from rq import Queue

from rommi.domain.audit import SigningKey
from rommi.workers.jobs import job_functions
from rommi.workers.queues import SLOW_QUEUES
from rommi.workers.worker import work

from .supervisor import Supervisor
from .wiring import connect_queues, start_part

NICENESS = 5
POLL_SECONDS = 0.1
START_AFTER_CPU_SECONDS = 0.5


def keep_children(
    queues: Mapping[str, Queue], key: SigningKey, frozen_seconds: float, stop: threading.Event
) -> None:
    """A child starts when its queue has a job, or when this worker has done enough work that one
    may soon come. Starting at once would slow the server's start."""
    env, unserved = os.environ | {"ROMMI_SIGNING_KEY": key.to_text()}, list(SLOW_QUEUES)
    start_at = time.process_time() + START_AFTER_CPU_SECONDS
    with closing(Supervisor(frozen_seconds)) as supervisor:
        while not stop.wait(POLL_SECONDS):
            supervisor.keep_running()
            for name in unserved.copy():
                with suppress(RedisError):
                    if time.process_time() > start_at or queues[name].count:
                        command = [sys.executable, "-P", "-m", __name__, name]
                        supervisor.add_part(f"{name} jobs", command, env)
                        unserved.remove(name)


def _serve(name: str) -> None:
    """With no signal handler: a stop must not wait for a slow job, which is safe to repeat."""
    os.nice(NICENESS)
    settings, store = start_part(f"{name} jobs")
    assert settings.signing_key is not None
    queue = connect_queues(settings.queue_url or str(settings.redis_url))[name]
    work([queue], job_functions(store, settings.signing_key), threading.Event())


if __name__ == "__main__":
    _serve(sys.argv[1])
