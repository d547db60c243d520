"""Hands the games of a contest out to courts."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory

from .contest import Contest, GameResult
from .game_process import GameProcess

CLOCK_SECONDS = 0.1


def results(contest: Contest, jobs: int) -> Generator[GameResult, None, None]:
    """Every game's outcome, in the order in which the games end."""
    games = iter(range(contest.games))
    with TemporaryDirectory(prefix="rommi-arena-") as folder, ExitStack() as processes:
        busy = []
        for number in range(min(jobs, contest.games)):
            busy.append(
                processes.enter_context(closing(GameProcess(contest, Path(folder, str(number)))))
            )
            busy[-1].begin(next(games))
        while busy:
            wait([process.pipe for process in busy], CLOCK_SECONDS)
            for process in busy.copy():
                if result := process.result():
                    if (game := next(games, None)) is None:
                        busy.remove(process)
                    else:
                        process.begin(game)
                    yield result
