"""Pub/sub messages that something has changed. They can be lost, so subscribers also poll."""

import random
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from redis.exceptions import RedisClusterException, RedisError

from ..game import Game
from ..game.notices import audience_of
from . import keys
from .connection import TIMEOUT_SECONDS, Connection, StoreUnavailable

NOTIFY_WITHIN_MS = 5000
QUIET_SECONDS = 3


class WorkNotification(NamedTuple):
    lane: str
    due_at: int
    game_id: str


def game_topic(game_id: str) -> str:
    return game_id


def player_topic(player_id: str) -> str:
    return f"player:{player_id}"


def token_topic(player_id: str) -> str:
    return f"token:{player_id}"


def game_message(game: Game, *, for_players: bool) -> str:
    """The topics that a change concerns, the game itself first."""
    if not for_players:
        return game_topic(game.id)
    return " ".join([game_topic(game.id), *map(player_topic, audience_of(game))])


def work_message(game_id: str, lane: str, due_at: int, now: int) -> str:
    """Nothing for work that is far off: a dispatcher's next sweep finds it in time."""
    if due_at - now > NOTIFY_WITHIN_MS:
        return ""
    # A dispatcher of version 0.1.0 reads the first three words, and may run during an upgrade.
    return f"{lane} {keys.partition_of(game_id)} {due_at} {game_id}"


class Subscription:
    """One connection, subscribed to the same channel in every partition."""

    def __init__(self, connection: Connection, channel: Callable[[int], str]) -> None:
        # On a cluster the first channel picks the node, and any node receives every channel.
        # SUBSCRIBE does not refresh redis-py's cluster map after a failover, but EXISTS does.
        channels = random.sample([*map(channel, keys.PARTITIONS)], len(keys.PARTITIONS))
        connection.call("EXISTS", channels[0])
        self._pubsub = connection.client.pubsub()
        try:
            self._guarded(self._pubsub.subscribe, *channels)
            for _ in channels:  # Until Redis has confirmed it, a message could be missed.
                self._answer()
        except StoreUnavailable:
            self.close()
            raise
        self._heard_at = time.monotonic()

    def receive(self, seconds: float) -> list[str]:
        """The words of the next message, or none, after `seconds` or sooner."""
        message = self._next(min(seconds, QUIET_SECONDS))
        if message is None and time.monotonic() - self._heard_at >= QUIET_SECONDS:
            self._guarded(self._pubsub.ping)  # A dead host never closes the connection.
            message = self._answer()
        if message is None:
            return []
        self._heard_at = time.monotonic()
        return message[-1].decode().split() if message[0] == b"message" else []

    def receive_work(self, seconds: float) -> WorkNotification | None:
        match self.receive(seconds):
            case [lane, _, due_at, game_id]:
                return WorkNotification(lane, int(due_at), game_id)
        return None

    def close(self) -> None:
        self._pubsub.close()

    def _next(self, seconds: float) -> Any:
        """An API process gets a message for every move, and `get_message` costs twice as much."""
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

    def subscribe_to_games(self) -> Subscription:
        return Subscription(self._redis, keys.game_channel)

    def subscribe_to_work(self) -> Subscription:
        return Subscription(self._redis, keys.work_channel)
