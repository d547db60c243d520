"""The games in which a bot has a seat, each in a thread of its own."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from rommi.client import Client, ClientError, Json

from .game_session import GameSession
from .pool import BotPool

RECONNECT_SECONDS = 5


class Sessions(dict[str, GameSession]):
    """Sessions by game id. The player's stream, one connection for all of them, wakes them."""

    def __init__(self, client: Client, bots: BotPool) -> None:
        self._client, self._bots = client, bots
        # A session that has ended, a thread's error, or None for other news.
        self._inbox: SimpleQueue[GameSession | Exception | None] = SimpleQueue()

    def listen(self) -> None:
        self._in_thread(self._follow_notices)

    def alert_after(self, wait: Callable[[], None]) -> None:
        """Run `wait` in a thread, and have `ended` return as soon as it has."""

        def run() -> None:
            wait()
            self._inbox.put(None)

        self._in_thread(run)

    def begin(self, game: Json) -> None:
        session = self[game["id"]] = GameSession(self._client, self._bots, game)

        def play() -> None:
            session.play()
            self._inbox.put(session)

        self._in_thread(play)

    def wake_changed(self, unfinished: list[Json]) -> None:
        """Notices can be lost, and most changes have none."""
        versions = {game["id"]: game["version"] for game in unfinished}
        for game_id, session in self.items():
            if versions.get(game_id) != session.game["version"]:
                session.wake()

    def ended(self, seconds: float) -> Iterator[GameSession]:
        """Wait for an end or an invitation, and then remove and yield the sessions that ended."""
        with suppress(Empty):
            while True:
                message, seconds = self._inbox.get(timeout=seconds), 0
                if isinstance(message, Exception):
                    raise message
                if message and message.game["id"] in self:
                    yield self.pop(message.game["id"])

    def stop(self) -> None:
        for session in self.values():
            session.stop()

    def _follow_notices(self) -> None:
        while True:
            with suppress(ClientError):  # If the fault lasts, the other requests report it.
                for notice in self._client.stream_player():
                    if session := self.get(notice["game"]):
                        session.wake()
                    elif notice["type"] == "invited":
                        self._inbox.put(None)
            time.sleep(RECONNECT_SECONDS)

    def _in_thread(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except Exception as error:
                self._inbox.put(error)

        Thread(target=run, daemon=True).start()
