"""Wakes this process's open streams, through one Redis connection for all of them.

It subscribes only to the channels that a stream watches, so other games cost this process nothing.
"""

import math
import socket
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

import gevent
import structlog
from gevent.event import Event
from gevent.lock import BoundedSemaphore

from rommi.domain.store import StoreUnavailable
from rommi.domain.store.notifications import Notifications, Subscription

from .. import metrics

READERS_AT_ONCE = 16
RECONNECT_SECONDS = 0.25
CONFIRM_SECONDS = 0.25
ANYTHING = "*"

logger = structlog.get_logger()


class Watch:
    """One stream's subscription. It records which games changed, never their events."""

    def __init__(self, hub: "Hub", owner: str, channels: Sequence[str]) -> None:
        self.owner, self.channels = owner, channels
        self.ended = False
        self.ends_at = math.inf  # In seconds since 1970.
        self._hub = hub
        self._woken = Event()
        self._subjects: set[str] = set()
        self._hang_up: Any = None

    def wait(self, seconds: float) -> set[str]:
        """What has changed: ids of games, ANYTHING, or for a token the empty string."""
        self._woken.wait(min(seconds, max(self.ends_at - time.time(), 0.001)))
        self.ended |= time.time() >= self.ends_at
        self._woken.clear()
        subjects, self._subjects = self._subjects, set()
        return subjects

    def wake(self, subject: str) -> None:
        self._subjects.add(subject)
        self._woken.set()

    def end(self) -> None:
        self.ended = True
        self._woken.set()

    def end_with(self, connection: socket.socket) -> None:
        """End when the client hangs up, so that it stops counting against their limit."""

        def check() -> None:
            self._hang_up.stop()
            try:
                gone = not connection.recv(1, socket.MSG_PEEK)
            except Exception:
                gone = True
            if gone:
                self.end()

        self._hang_up = gevent.get_hub().loop.io(connection.fileno(), 1)
        self._hang_up.start(check)

    def close(self) -> None:
        if self._hang_up is not None:
            self._hang_up.close()
            self._hang_up = None
        self._hub.release(self)


class Hub:
    def __init__(self, notifications: Notifications) -> None:
        # One change can wake thousands of streams, which must not each open a Redis connection.
        self.reading = BoundedSemaphore(READERS_AT_ONCE)
        self.held_by: Counter[str] = Counter()
        self._notifications = notifications
        self._watches: set[Watch] = set()
        self._by_channel: dict[str, set[Watch]] = {}
        self._listener: Any = None
        self._subscription: Subscription | None = None
        self._draining = False

    def watch(self, owner: str, channels: Sequence[str]) -> Watch:
        """The caller then reads what has happened so far. Any later change wakes the watch."""
        if self._listener is None:
            self._listener = gevent.spawn(self._listen)
        watch = Watch(self, owner, channels)
        watch.ended = self._draining
        self._watches.add(watch)
        self.held_by[owner] += 1
        new = [channel for channel in channels if channel not in self._by_channel]
        for channel in channels:
            self._by_channel.setdefault(channel, set()).add(watch)
        metrics.OPEN_STREAMS.inc()
        if new and self._subscription:
            with suppress(StoreUnavailable):  # The listener reconnects, and subscribes again.
                self._subscription.add(new)
                watch.wait(CONFIRM_SECONDS)  # Or the confirmation would cause a second read.
        return watch

    def release(self, watch: Watch) -> None:
        if watch not in self._watches:
            return
        self._watches.remove(watch)
        self.held_by[watch.owner] -= 1
        if not self.held_by[watch.owner]:
            del self.held_by[watch.owner]
        unwatched = []
        for channel in watch.channels:
            self._by_channel[channel].remove(watch)
            if not self._by_channel[channel]:
                del self._by_channel[channel]
                unwatched.append(channel)
        metrics.OPEN_STREAMS.dec()
        if unwatched and self._subscription:
            with suppress(StoreUnavailable):
                self._subscription.remove(unwatched)

    def drain(self) -> None:
        """End every stream, now and from now on. Their clients resume elsewhere."""
        self._draining = True
        for watch in self._watches:
            watch.end()

    def _listen(self) -> None:
        while True:
            try:
                with closing(self._notifications.subscribe_to_news()) as subscription:
                    self._follow(subscription)
            except StoreUnavailable:
                pass
            except Exception as error:
                logger.error("subscriber_failed", exc_info=error)
            gevent.sleep(RECONNECT_SECONDS)

    def _follow(self, subscription: Subscription) -> None:
        self._subscription = subscription
        try:
            if self._by_channel:
                subscription.add([*self._by_channel])
            while True:
                if news := subscription.receive(60):
                    for watch in self._by_channel.get(news.channel, ()):
                        watch.wake(ANYTHING if news.text is None else news.text)
        finally:
            self._subscription = None
