"""Pub/sub messages that something has changed. They can be lost, so subscribers also poll."""

import random
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from redis.exceptions import RedisClusterException, RedisError

from . import keys
from .connection import TIMEOUT_SECONDS, Connection, StoreUnavailable

NOTIFY_WITHIN_MS = 5000
QUIET_SECONDS = 3


class WorkNotification(NamedTuple):
    lane: str
    due_at: int
    game_id: str


class Notification(NamedTuple):
    channel: str
    text: str | None  # None when Redis confirms a subscription. What came before it was missed.


def work_message(game_id: str, lane: str, due_at: int, now: int) -> str:
    """Nothing for work that is far off: a dispatcher's next sweep finds it in time."""
    if due_at - now > NOTIFY_WITHIN_MS:
        return ""
    return f"{lane} {due_at} {game_id}"


class Subscription:
    """One connection. One thread receives, while others may change its channels."""

    def __init__(self, connection: Connection, channels: Sequence[str]) -> None:
        # On a cluster the first channel picks the node, and any node receives every channel.
        # SUBSCRIBE does not refresh redis-py's cluster map after a failover, but EXISTS does.
        connection.call("EXISTS", channels[0])
        self._pubsub, self._sending = connection.client.pubsub(), threading.Lock()
        try:
            self._guarded(self._pubsub.subscribe, *channels)
            for _ in channels:  # Until Redis has confirmed it, a message could be missed.
                self._answer()
        except StoreUnavailable:
            self.close()
            raise
        self._heard_at = time.monotonic()

    def add(self, channels: Sequence[str]) -> None:
        """`receive` gives Redis's confirmation of each."""
        self._send("SUBSCRIBE", *channels)

    def remove(self, channels: Sequence[str]) -> None:
        self._send("UNSUBSCRIBE", *channels)

    def receive(self, seconds: float) -> Notification | None:
        """The next notification, or None, after `seconds` or sooner."""
        message = self._next(min(seconds, QUIET_SECONDS))
        if message is None and time.monotonic() - self._heard_at >= QUIET_SECONDS:
            self._send("PING")  # A dead host never closes the connection.
            message = self._answer()
        if message is not None:
            self._heard_at = time.monotonic()
        match message:
            case [b"message", channel, text]:
                return Notification(channel.decode(), text.decode())
            case [b"subscribe", channel, _]:
                return Notification(channel.decode(), None)
        return None

    def receive_work(self, seconds: float) -> WorkNotification | None:
        match (notification := self.receive(seconds)) and (notification.text or "").split():
            case [lane, due_at, game_id]:
                return WorkNotification(lane, int(due_at), game_id)
        return None

    def close(self) -> None:
        self._pubsub.close()

    def _send(self, *command: str) -> None:
        with self._sending:
            self._guarded(self._pubsub.connection.send_command, *command)

    def _next(self, seconds: float) -> Any:
        connection = self._pubsub.connection
        if not self._guarded(connection.can_read, seconds):
            return None
        return self._guarded(connection.read_response, push_request=True)  # RESP3 needs the flag.

    def _answer(self) -> Any:
        if (message := self._next(TIMEOUT_SECONDS)) is None:
            raise StoreUnavailable("Redis does not answer its subscriber.")
        return message

    @staticmethod
    def _guarded(call: Callable[..., Any], *args: Any, **options: Any) -> Any:
        try:
            return call(*args, **options)
        except (RedisError, RedisClusterException, OSError) as error:
            raise StoreUnavailable(str(error)) from error


class Notifications:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def subscribe_to_news(self) -> Subscription:
        """Its one channel is silent. The caller adds those of the games and players it follows."""
        return Subscription(self._redis, [keys.game_channel(keys.new_id())])

    def subscribe_to_work(self) -> Subscription:
        channels = [*map(keys.work_channel, keys.PARTITIONS)]
        return Subscription(self._redis, random.sample(channels, len(channels)))
