"""Tries every bot before the first game."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from rommi.domain.plain_text import printable

from ..runner import BotLoadError, Sandbox, built_in, command_for
from .contest import Contest
from .rotation_processes import bot_process

QUIET_SECONDS = 3


def check_names(bots: tuple[str, ...]) -> None:
    """A missing file or program is the organiser's mistake, so no bot forfeits for it."""
    for name in bots:
        if not built_in(name):
            command_for(name)


def load_failures(
    contest: Contest, sandbox: Sandbox | None, jobs: int, say: Callable[[str], None]
) -> dict[int, str]:
    """Why entries do not load. Outside a round robin, the first failure is raised."""
    bots = [bot_process(contest, entry, sandbox) for entry in range(len(contest.bots))]
    failures = {}

    def load(entry: int) -> None:
        with bots[entry] as bot:
            bot.start()

    threads = ThreadPoolExecutor(jobs)
    try:
        for entry, loaded in enumerate([threads.submit(load, each) for each in range(len(bots))]):
            if wait([loaded], QUIET_SECONDS).not_done:
                name = printable(contest.bots[entry])
                say(f"Waiting for {name}, which has {contest.load_seconds:g} s to load.")
            try:
                loaded.result()
            except BotLoadError as error:
                if not contest.round_robin:
                    raise
                say(f"{error}\nIt forfeits every game.")
                failures[entry] = error.reason
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for bot in bots:
            bot.interrupt()
        threads.shutdown()
    return failures
