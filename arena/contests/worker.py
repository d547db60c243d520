"""A process that plays rounds. It holds the cards, and runs no code of the users' bots."""

import os
import signal
from contextlib import closing, suppress
from dataclasses import dataclass
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from threading import Thread

import msgspec

from ..runner import Sandbox
from .contest import Contest, Round
from .game_runner import GameRunner, Withdrawn
from .results import RoundResult
from .rotation_processes import RotationProcesses


@dataclass(frozen=True)
class ArenaWorker:
    contest: Contest
    sandbox: Sandbox | None
    keeps_records: bool

    def serve(self, pipe: Connection) -> None:
        """Play the rounds that come through the pipe, until SIGTERM."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends its workers itself.
        signal.signal(signal.SIGTERM, _exit_once)
        Thread(target=_exit_with_parent, daemon=True).start()
        processes = RotationProcesses(self.contest, self.sandbox)
        with closing(processes), suppress(EOFError, ConnectionError):
            while True:
                pipe.send(self._play(processes, *pipe.recv()))

    def _play(
        self, processes: RotationProcesses, round_: Round, withdrawn: Withdrawn
    ) -> RoundResult:
        """Nothing is reported until the last rotation is over, so no file shows packs in play."""
        result = RoundResult()
        for rotation in range(len(round_.games)):
            game = GameRunner(self.contest, round_, rotation, processes, withdrawn)
            game.play()
            result.games.append(game.result)
            result.positions += game.positions
            if self.keeps_records and game.table.finished:
                result.records += msgspec.json.encode(game.record()) + b"\n"
        return result


def _exit_once(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second signal must not stop the clean-up.
    raise SystemExit


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
