"""The bot processes of one worker."""

from ..runner import BotProcess, Sandbox, built_in
from .contest import BOTS_AT_A_TIME, Contest


class RotationProcesses:
    """A bot has a process for each rotation, so no process sees the same packs twice."""

    def __init__(self, contest: Contest, sandbox: Sandbox | None) -> None:
        self._contest, self._sandbox = contest, sandbox
        self._capacity = contest.seats * (BOTS_AT_A_TIME + contest.seats)
        self._bots: dict[tuple[int, int], BotProcess] = {}  # The least recently used is first.

    def bot(self, entry: int, rotation: int) -> BotProcess:
        bot = self._bots.pop((entry, rotation), None)
        bot = bot or bot_process(self._contest, entry, self._sandbox)
        if not built_in(bot.name):
            self._bots[entry, rotation] = bot
        if len(self._bots) > self._capacity:
            self._bots.pop(next(iter(self._bots))).close()
        return bot

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()


def bot_process(contest: Contest, entry: int, sandbox: Sandbox | None) -> BotProcess:
    return BotProcess(
        contest.bots[entry],
        move_seconds=contest.move_seconds,
        load_seconds=contest.load_seconds,
        sandbox=sandbox,
    )
