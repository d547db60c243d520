"""Turns due games into jobs, as soon as they are due and no faster than workers take them."""

import threading
import time
from collections.abc import Mapping
from contextlib import closing

import structlog
from redis.exceptions import RedisError
from rq import Queue

from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.due import LANES
from rommi.domain.store.notifications import Subscription
from rommi.domain.write_path import now

from .outage import RETRY_SECONDS, Outage
from .queues import enqueue

SWEEP_SECONDS = 1
WHEN_FULL_MS = 25
LEASES_AT_ONCE = 8

# A job that waited longer than its lease would be queued again, so queues are kept short.
QUEUE_DEPTH = dict(zip(LANES, (128, 16), strict=True))

logger = structlog.get_logger()


class Dispatcher:
    def __init__(self, store: Store, queues: Mapping[str, Queue]) -> None:
        self._store = store
        self._queues = queues
        self._earliest: dict[tuple[str, int], int] = {}
        self._outage = Outage("store")

    def run(self, stop: threading.Event) -> None:
        logger.info("dispatcher_started")
        while not stop.is_set():
            try:
                with closing(self._store.notifications.subscribe_to_work()) as hints:
                    while not stop.is_set():
                        self._sweep(hints)
                        self._outage.end()
            except (StoreUnavailable, RedisError) as error:
                self._outage.note(error)
                stop.wait(RETRY_SECONDS)
            except Exception as error:  # As a worker's thread, nothing else would restart it.
                logger.error("dispatcher_failed", exc_info=error)
                stop.wait(1)

    def _sweep(self, hints: Subscription) -> None:
        """Look at every partition, then follow hints until it is time to look again."""
        self._store.server.beat("dispatcher")
        self._earliest = self._store.due.earliest()
        ends_at = time.monotonic() + SWEEP_SECONDS  # The time of day can be set back.
        while time.monotonic() < ends_at:
            waits = [(at - now()) / 1000 for lane in LANES if (at := self._dispatch(lane))]
            seconds = max(min([ends_at - time.monotonic(), *waits]), 0)
            while (hint := hints.receive_work(seconds)) and time.monotonic() < ends_at:
                place = hint.lane, hint.partition
                self._earliest[place] = min(hint.due_at, self._earliest.get(place, hint.due_at))
                seconds = 0

    def _dispatch(self, lane: str) -> int | None:
        """Queue what is due in a lane, longest waiting first. Returns when to come back."""
        moment, queue = now(), self._queues[lane]
        ready = sorted((at, place) for place, at in self._times(lane).items() if at <= moment)
        if ready:
            room = QUEUE_DEPTH[lane] - queue.count
            for _, partition in ready:
                if room <= 0:
                    return moment + WHEN_FULL_MS
                games = self._lease(lane, partition, moment, min(room, LEASES_AT_ONCE))
                if games:
                    enqueue(queue, games)
                    room -= len(games)
        return min(self._times(lane).values(), default=None)

    def _times(self, lane: str) -> dict[int, int]:
        return {partition: at for (each, partition), at in self._earliest.items() if each == lane}

    def _lease(self, lane: str, partition: int, moment: int, count: int) -> list[str]:
        games, next_due = self._store.due.lease(lane, partition, moment, count)
        if next_due is None:
            del self._earliest[lane, partition]
        else:
            self._earliest[lane, partition] = next_due
        return games
