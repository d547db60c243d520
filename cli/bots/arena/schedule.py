"""Hands the games of a contest out to courts."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory

from .contest import Contest, Outcome
from .game_process import Court

CLOCK_SECONDS = 0.1


def outcomes(contest: Contest, jobs: int) -> Generator[Outcome, None, None]:
    """Every game's outcome, in the order in which the games end."""
    games = iter(range(contest.games))
    with TemporaryDirectory(prefix="rommi-arena-") as folder, ExitStack() as courts:
        busy = []
        for number in range(min(jobs, contest.games)):
            busy.append(courts.enter_context(closing(Court(contest, Path(folder, str(number))))))
            busy[-1].begin(next(games))
        while busy:
            wait([court.pipe for court in busy], CLOCK_SECONDS)
            for court in busy.copy():
                if outcome := court.outcome():
                    if (game := next(games, None)) is None:
                        busy.remove(court)
                    else:
                        court.begin(game)
                    yield outcome
