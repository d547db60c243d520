"""A run of the arena, from loading the bots to the last round."""

import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from ..forfeits import ForfeitFolder
from ..runner import Sandbox
from .contest import Contest
from .game_runner import Withdrawn
from .journal import Journal, progress_path
from .loading import load_failures
from .schedule import play_rounds
from .standings import Standings
from .worker import ArenaWorker

STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


class Stopped(BaseException):
    """A signal asked the run to stop."""

    def __init__(self, signum: int) -> None:
        self.exit_code = 128 + signum


def sandbox_for(contest: Contest, records: Path | None) -> Sandbox | None:
    if contest.sandbox_mb is None:
        return None
    # Output that goes to a file has the bots' logs, in which one could note its cards.
    hidden = [Path(f"/proc/self/fd/{stream}").resolve() for stream in (1, 2)]
    if records:
        hidden += [records, progress_path(records)]
    sandbox = Sandbox(contest.sandbox_mb, tuple(hidden))
    sandbox.check()
    return sandbox


def play(
    standings: Standings,
    sandbox: Sandbox | None,
    journal: Journal | None,
    jobs: int,
    forfeits: ForfeitFolder,
    say: Callable[[str], None],
    after_round: Callable[[], None],
) -> None:
    """Play the rounds that the standings lack, or raise `Stopped`."""
    contest = standings.contest
    if journal:
        journal.check_files()
    with _stopped_by_signals():
        not_loaded = load_failures(contest, sandbox, jobs, say)
        rounds = islice(contest.rounds(), standings.rounds, None)
        tasks = ((each, Withdrawn(not_loaded, standings.hanging())) for each in rounds)
        worker = ArenaWorker(contest, sandbox, keeps_records=journal is not None)
        with closing(play_rounds(worker, tasks, jobs)) as results:
            for result in results:
                if journal:
                    journal.add(result)
                standings.add(result.games)
                after_round()
                for each in result.positions:
                    bot, where = contest.bots[each.entry], f"game {each.number}"
                    forfeits.report(bot, where, each.reason, each.game, each.events)
                if standings.finished:
                    return


@contextmanager
def _stopped_by_signals() -> Iterator[None]:
    def stop(signum: int, _: object) -> None:
        raise Stopped(signum)

    # A signal that is ignored, as under nohup, stays ignored.
    heeded = [each for each in STOP_SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, stop) for each in heeded}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
