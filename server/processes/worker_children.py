"""A worker's children: one for each slow queue and one for the archiver, so none holds up a bot."""

import os
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from itertools import count

from redis.exceptions import RedisError
from rq import Queue

from rommi.domain.archive import Archive
from rommi.domain.audit import SigningKey
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.due import LONG
from rommi.workers.archiver import Archiver
from rommi.workers.jobs import job_functions
from rommi.workers.queues import SLOW_QUEUES, WEBHOOKS
from rommi.workers.worker import work

from ..connections import connect_queues
from ..settings import Settings
from ..startup import start_part
from .supervisor import Supervisor, stop_on_signal

ARCHIVER = "archiver"
NICENESS = 5
POLL_SECONDS = 0.1
POLLS_PER_LOOK_AT_TRANSFERS = 5  # That takes a command for each partition.
START_AFTER_CPU_SECONDS = 0.5


def keep_children(
    store: Store,
    queues: Mapping[str, Queue],
    key: SigningKey,
    settings: Settings,
    stop: threading.Event,
) -> None:
    """A child starts when it has work. That of long games also starts when this worker has done
    enough work that one may soon come. Starting at once would slow the server's start."""
    env = os.environ | {"ROMMI_SIGNING_KEY": key.to_text()}
    unstarted = [name for name in SLOW_QUEUES if name != WEBHOOKS or settings.api.webhook_hosts]
    unstarted += [ARCHIVER] if settings.archive else []
    start_at, polls = time.process_time() + START_AFTER_CPU_SECONDS, count(1)

    def is_needed(name: str) -> bool:
        if name == ARCHIVER:
            ended_by = now() - settings.archive_after_seconds * 1000
            looks = next(polls) % POLLS_PER_LOOK_AT_TRANSFERS == 0
            return looks and (
                store.archiving.any_due(ended_by) or store.data_version.needs_rebuild()
            )
        return (name == LONG and time.process_time() > start_at) or queues[name].count > 0

    with closing(Supervisor(settings.frozen_seconds)) as supervisor:
        while not stop.wait(POLL_SECONDS):
            supervisor.keep_running()
            for name in unstarted.copy():
                with suppress(RedisError, StoreUnavailable):
                    if is_needed(name):
                        command = [sys.executable, "-P", "-m", __name__, name]
                        supervisor.add_part(_title(name), command, env)
                        unstarted.remove(name)


def _title(name: str) -> str:
    return name if name == ARCHIVER else f"{name} jobs"


def _serve(name: str) -> None:
    os.nice(NICENESS)
    settings, store = start_part(_title(name))
    archive = Archive(settings.archive) if settings.archive else None
    store.log.archive = archive
    if archive and name == ARCHIVER:
        Archiver(store, archive, settings.archive_after_seconds).run(stop_on_signal())
        return
    assert settings.signing_key is not None
    queue = connect_queues(settings.queue_url or str(settings.redis_url))[name]
    functions = job_functions(
        store, settings.signing_key, settings.api.webhook_hosts, settings.api.limits.games
    )
    # With no signal handler: a stop must not wait for a slow job, which is safe to repeat.
    work([queue], functions, threading.Event())


if __name__ == "__main__":
    _serve(sys.argv[1])
