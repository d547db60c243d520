"""Turns due games into jobs, as soon as they are due and no faster than workers take them."""

import threading
from collections.abc import Mapping
from contextlib import closing

import structlog
from redis.exceptions import RedisError
from rq import Queue

from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.due import LANES
from rommi.domain.store.news import Subscription
from rommi.domain.write_path import now

from .queues import nudge

SWEEP_MS = 1000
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

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                with closing(self._store.news.of_work()) as hints:
                    while not stop.is_set():
                        self._sweep(hints)
            except (StoreUnavailable, RedisError) as error:
                logger.warning("store_unavailable", reason=str(error))
                stop.wait(0.5)
            except Exception as error:  # As a worker's thread, nothing else would restart it.
                logger.error("dispatcher_failed", exc_info=error)
                stop.wait(1)

    def _sweep(self, hints: Subscription) -> None:
        """Look at every partition, then follow hints until it is time to look again."""
        self._store.server.beat("dispatcher")
        self._earliest = self._store.due.earliest()
        ends_at = now() + SWEEP_MS
        while now() < ends_at:
            wake_at = min(ends_at, *(self._dispatch(lane) or ends_at for lane in LANES))
            seconds = max(wake_at - now(), 0) / 1000
            while (hint := hints.receive_work(seconds)) and now() < ends_at:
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
                    nudge(queue, games)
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
