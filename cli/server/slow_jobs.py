"""A worker's children: one process for each slow queue, so that its jobs hold up no bot."""

import os
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress

from redis.exceptions import RedisError
from rq import Queue

from rommi.domain.archive import Archive
from rommi.domain.audit import SigningKey
from rommi.domain.store.due import LONG
from rommi.workers.jobs import job_functions
from rommi.workers.queues import SLOW_QUEUES, WEBHOOKS
from rommi.workers.worker import work

from .settings import Settings
from .supervisor import Supervisor
from .wiring import connect_queues, start_part

NICENESS = 5
POLL_SECONDS = 0.1
START_AFTER_CPU_SECONDS = 0.5


def keep_children(
    queues: Mapping[str, Queue], key: SigningKey, settings: Settings, stop: threading.Event
) -> None:
    """A child starts when its queue has a job. That of long games also starts when this worker has
    done enough work that one may soon come. Starting at once would slow the server's start."""
    env = os.environ | {"ROMMI_SIGNING_KEY": key.to_text()}
    unserved = [name for name in SLOW_QUEUES if name != WEBHOOKS or settings.api.webhook_hosts]
    start_at = time.process_time() + START_AFTER_CPU_SECONDS
    with closing(Supervisor(settings.frozen_seconds)) as supervisor:
        while not stop.wait(POLL_SECONDS):
            supervisor.keep_running()
            for name in unserved.copy():
                with suppress(RedisError):
                    if (name == LONG and time.process_time() > start_at) or queues[name].count:
                        command = [sys.executable, "-P", "-m", __name__, name]
                        supervisor.add_part(f"{name} jobs", command, env)
                        unserved.remove(name)


def _serve(name: str) -> None:
    """With no signal handler: a stop must not wait for a slow job, which is safe to repeat."""
    os.nice(NICENESS)
    settings, store = start_part(f"{name} jobs")
    assert settings.signing_key is not None
    if settings.archive and name != LONG:  # Long games are live ones, and must not wait for it.
        store.log.archive = Archive(settings.archive)
    queue = connect_queues(settings.queue_url or str(settings.redis_url))[name]
    functions = job_functions(store, settings.signing_key, settings.api.webhook_hosts)
    work([queue], functions, threading.Event())


if __name__ == "__main__":
    _serve(sys.argv[1])
