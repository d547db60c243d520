"""A process in which games are played. One whose bot hangs or kills it can be replaced."""

import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from ctypes import c_double
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread

import click

from ...terminal.plain_text import printable
from ..bot_file import BotFileError, load_bot
from .contest import Contest, GameResult
from .game_runner import GameRunner
from .journal import Step, read_steps

LOAD_SECONDS = 60

# Not forked: the parent has the progress bar's thread.
_PROCESSES = get_context("spawn")


class GameProcess:
    pipe: Connection
    _process: BaseProcess
    _loading: str | None  # The bot that the process is loading.

    def __init__(self, contest: Contest, journal: Path) -> None:
        self.contest, self._journal = contest, journal
        self._game = 0
        self._open()

    def begin(self, game: int, earlier: Sequence[Step] = ()) -> None:
        self._game = game
        with suppress(ConnectionError):  # `result` finds out why the process has gone.
            self.pipe.send((game, earlier))

    def result(self) -> GameResult | None:
        """That of the game in progress, if it has ended. Enforces the time limits on the way."""
        if not self.pipe.poll():
            self._check_the_clock()
            return None
        try:
            news: GameResult | BotFileError | str | None = self.pipe.recv()
        except (EOFError, ConnectionError):
            self.close()
            self._go_on_after(f"ended its process with exit code {self._process.exitcode}")
            return None
        if isinstance(news, BotFileError):
            raise news
        if isinstance(news, GameResult):
            return news
        self._loading, self._loading_since = news, time.monotonic()
        return None

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _open(self) -> None:
        self._asked_at = _PROCESSES.RawValue(c_double)
        self._loading, self._loading_since = None, 0.0
        self.pipe, far_end = _PROCESSES.Pipe()
        arguments = self.contest, far_end, self._journal, self._asked_at
        self._process = _PROCESSES.Process(target=_host_games, args=arguments)
        self._process.start()
        far_end.close()

    def _check_the_clock(self) -> None:
        now, limit = time.monotonic(), self.contest.move_seconds
        if self._loading and now - self._loading_since > LOAD_SECONDS:
            raise BotFileError(f"{printable(self._loading)} has not loaded in {LOAD_SECONDS} s.")
        if 0 < (asked_at := self._asked_at.value) < now - limit:
            self.close()
            # The answer may have come in the last instant, and then nobody forfeits.
            late = self._asked_at.value == asked_at
            self._resume([{"forfeit": f"took over {limit:g} s for a move"}] if late else [])

    def _go_on_after(self, death: str) -> None:
        if self._loading:
            raise BotFileError(f"{printable(self._loading)} {death} as it loaded.")
        if not self._asked_at.value:
            raise click.ClickException(f"A game {death}, while no bot was in turn.")
        self._resume([{"forfeit": death}])

    def _resume(self, verdict: list[Step]) -> None:
        steps = read_steps(self._journal) + verdict
        self._open()
        self.begin(self._game, steps)


def _host_games(contest: Contest, pipe: Connection, journal: Path, asked_at: c_double) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends its courts itself.
    Thread(target=_end_with_parent, daemon=True).start()
    os.dup2(2, 1)  # What a bot prints stays out of the results.
    sys.stdout = sys.stderr
    bots = []
    try:
        for name in contest.bots:
            pipe.send(name)
            bots.append(load_bot(name))
    except BotFileError as error:
        pipe.send(error)
        return
    pipe.send(None)
    with suppress(EOFError, ConnectionError):
        while True:
            game, earlier = pipe.recv()
            with journal.open("wb", buffering=0) as file:
                pipe.send(GameRunner(contest, game, bots, asked_at).play(earlier, file))


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
