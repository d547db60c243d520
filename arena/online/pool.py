"""Copies of one bot, so that a slow move in one game does not hold up the others."""

from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Thread
from typing import Self

from rommi.domain.game import Json, Move

from ..runner import BotFailure, BotLoadError, BotProcess

QUEUE_SECONDS = 0.2


class BotPool:
    """A quick bot needs one process. A spare is kept loaded for a game that has to queue."""

    def __init__(
        self, new_process: Callable[[], BotProcess], most: int, say: Callable[[str], None]
    ) -> None:
        self._new_process, self._say = new_process, say
        self._spares_left = most - 1
        self._idle: list[BotProcess] = []
        self._spare: list[BotProcess] = []
        self._changed = Condition()
        self._closed = False

    def __enter__(self) -> Self:
        first = self._new_process()
        first.start()
        self._idle.append(first)
        self._add_spare()
        return self

    def __exit__(self, *_: object) -> None:
        """A process that is busy is closed when it comes back, or ends with this program."""
        with self._changed:
            self._closed = True
            while waiting := self._idle or self._spare:
                waiting.pop().close()

    def ask(self, game: Json, events: list[Json]) -> Move:
        process = self._take()
        try:
            move = process.ask(game, events)
        except BotFailure:
            Thread(target=self._reload, args=[process], daemon=True).start()
            raise
        self._put(process, self._idle)
        return move

    def _take(self) -> BotProcess:
        with self._changed:
            if not self._changed.wait_for(lambda: self._idle, QUEUE_SECONDS):
                self._changed.wait_for(lambda: self._idle or self._spare)
            if self._idle:
                return self._idle.pop()
            self._add_spare()
            return self._spare.pop()

    def _put(self, process: BotProcess, where: list[BotProcess]) -> None:
        with self._changed:
            if self._closed:
                process.close()
            else:
                where.append(process)
                self._changed.notify_all()

    def _reload(self, process: BotProcess) -> None:
        with suppress(BotLoadError):  # The next `ask` tries again, and reports the error.
            process.start()
        self._put(process, self._idle)

    def _add_spare(self) -> None:
        if self._spares_left:
            self._spares_left -= 1
            Thread(target=self._load_spare, daemon=True).start()

    def _load_spare(self) -> None:
        process = self._new_process()
        try:
            process.start()
        except BotLoadError as error:
            summary = error.reason.partition("\n")[0]
            self._say(f"Games may have to queue, because another copy of the bot {summary}")
        else:
            self._put(process, self._spare)
