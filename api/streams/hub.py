"""Wakes this process's open streams, through one Redis subscription for all of them."""

import socket
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import gevent
import structlog
from gevent.event import Event
from gevent.lock import BoundedSemaphore

from rommi.domain.store import StoreUnavailable
from rommi.domain.store.notifications import Notifications

from .. import metrics

READERS_AT_ONCE = 16
RECONNECT_SECONDS = 0.25
ANYTHING = "*"

logger = structlog.get_logger()


class Watch:
    """One stream's subscription. It records which games changed, never their events."""

    def __init__(self, hub: "Hub", owner: str, topics: Sequence[str]) -> None:
        self.owner, self.topics = owner, topics
        self.ended = False
        self._hub = hub
        self._woken = Event()
        self._subjects: set[str] = set()
        self._hang_up: Any = None

    def wait(self, seconds: float) -> set[str]:
        """What has changed: ids of games, a token topic or ANYTHING. Empty on a timeout."""
        self._woken.wait(seconds)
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
        self._by_topic: dict[str, set[Watch]] = {}
        self._listener: Any = None
        self._draining = False

    def watch(self, owner: str, topics: Sequence[str]) -> Watch:
        if self._listener is None:
            self._listener = gevent.spawn(self._listen)
        watch = Watch(self, owner, topics)
        watch.ended = self._draining
        self._watches.add(watch)
        self.held_by[owner] += 1
        for topic in topics:
            self._by_topic.setdefault(topic, set()).add(watch)
        metrics.OPEN_STREAMS.inc()
        return watch

    def release(self, watch: Watch) -> None:
        if watch not in self._watches:
            return
        self._watches.remove(watch)
        self.held_by[watch.owner] -= 1
        if not self.held_by[watch.owner]:
            del self.held_by[watch.owner]
        for topic in watch.topics:
            self._by_topic[topic].remove(watch)
            if not self._by_topic[topic]:
                del self._by_topic[topic]
        metrics.OPEN_STREAMS.dec()

    def drain(self) -> None:
        """End every stream, now and from now on. Their clients resume elsewhere."""
        self._draining = True
        for watch in self._watches:
            watch.end()

    def _listen(self) -> None:
        while True:
            try:
                with closing(self._notifications.subscribe_to_games()) as subscription:
                    for watch in self._watches:  # Messages were missed while disconnected.
                        watch.wake(ANYTHING)
                    while True:
                        self._wake_watchers(subscription.receive(60))
            except StoreUnavailable:
                pass
            except Exception as error:
                logger.error("subscriber_failed", exc_info=error)
            gevent.sleep(RECONNECT_SECONDS)

    def _wake_watchers(self, topics: list[str]) -> None:
        for topic in topics:
            for watch in self._by_topic.get(topic, ()):
                watch.wake(topics[0])
