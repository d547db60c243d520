"""Keeps one caller from holding up the others, whatever it has in flight.

Requests differ in cost a thousandfold, so this counts the time for which each one runs. A caller
who uses little never waits. The requests of one who uses much go on one at a time, from one pause
to the next, and while others are about they rest between those slices.
"""

import time
from functools import lru_cache
from weakref import WeakKeyDictionary

import gevent
import greenlet
from gevent.lock import BoundedSemaphore

from rommi.domain.pacing import pause_hook

LIGHT_SHARE = 0.1  # Of the process's time, after a burst of BURST_SECONDS.
BURST_SECONDS = 0.05
REST_RATIO = 4  # So a heavy caller gets a fifth of the process at most.
MIN_REST_SECONDS = 0.0001  # With a sleep of 0, gevent would not look for other requests.
MAX_REST_SECONDS = 0.5
MEMORY_SECONDS = 1  # How long a caller stays heavy, or counts as being about.
STREAMS_AT_ONCE = 4
CALLERS_REMEMBERED = 20_000


class Share:
    """What one account or address has used."""

    def __init__(self) -> None:
        self.turn = BoundedSemaphore()
        self.streams = BoundedSemaphore(STREAMS_AT_ONCE)
        self.unrested = 0.0
        self._light_at = 0.0

    def spend(self, seconds: float) -> None:
        now = time.monotonic()
        light_at = max(self._light_at, now - BURST_SECONDS / LIGHT_SHARE) + seconds / LIGHT_SHARE
        self._light_at = min(light_at, now + MEMORY_SECONDS)
        self.unrested = self.unrested + seconds if light_at > now else 0

    @property
    def is_heavy(self) -> bool:
        return self._light_at > time.monotonic()


class FairShare:
    def __init__(self) -> None:
        self._share_of = lru_cache(CALLERS_REMEMBERED)(lambda caller: Share())
        self._shares: WeakKeyDictionary[greenlet.greenlet, Share] = WeakKeyDictionary()
        self._counted_to = 0.0
        self._light_seen: tuple[float, Share | None] = (0, None)

    def start(self) -> None:
        """For a process that runs on gevent. Until then, no request waits."""
        self._counted_to = time.perf_counter()
        greenlet.settrace(lambda event, switch: self._count(switch[0]))

    def begin(self, caller: str) -> bool:
        """Count this request as the caller's. Returns whether it had to wait."""
        if not self._counted_to:
            return False
        self._shares[gevent.getcurrent()] = self._share_of(caller)
        pause_hook.set(self._pause)
        return self._pause()

    @property
    def current(self) -> Share:
        return self._shares.get(gevent.getcurrent()) or Share()

    def _count(self, running: greenlet.greenlet) -> None:
        before, self._counted_to = self._counted_to, time.perf_counter()
        if share := self._shares.get(running):
            share.spend(self._counted_to - before)

    def _pause(self) -> bool:
        share = self.current
        self._count(gevent.getcurrent())
        if not share.is_heavy:
            self._light_seen = time.monotonic(), share
            return False
        with share.turn:
            seen_at, light = self._light_seen
            others_are_about = light is not share and time.monotonic() < seen_at + MEMORY_SECONDS
            rest, share.unrested = share.unrested * REST_RATIO * others_are_about, 0
            gevent.sleep(min(max(rest, MIN_REST_SECONDS), MAX_REST_SECONDS))
        return True
