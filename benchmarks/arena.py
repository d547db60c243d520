"""The arena beside the same games in one process: `python -m benchmarks.arena`.

The baseline calls each bot as a function, with no time limit and no isolation. Both ways play on
one core and by the wall clock, in turns, and each keeps its best round. The arena's time is that
of a long run less that of a short one, which leaves out starting its processes, as the baseline's
leaves out its imports.
"""

import json
import os
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, show
from rommi.domain import Table
from rommi.domain.bots import BOTS, Choose
from rommi.domain.game import Json

ROUNDS = 3
FEW_GAMES = 2
DEALS = 2
EXAMPLE = str(Path(__file__).parents[1] / "examples/my_bot.py")
FIRST_MOVE = 'def choose(game, events): return game["legal_moves"][0]'


def measure() -> list[Figure]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with TemporaryDirectory() as folder:
            first_move = Path(folder, "first_move.py")
            first_move.write_text(FIRST_MOVE)
            return [
                _compare("arena, my_bot.py against greedy", [EXAMPLE, "greedy"], 100, 0.5),
                _compare("arena, two trivial Python bots", [str(first_move)] * 2, 20, 0.5),
                _compare("arena, greedy against greedy", ["greedy", "greedy"], 200, 0.9),
            ]
    finally:
        os.sched_setaffinity(0, cores)


def _compare(what: str, bots: list[str], games: int, target: float) -> Figure:
    runs = [
        partial(_in_the_arena, bots, FEW_GAMES + games),
        partial(_in_the_arena, bots, FEW_GAMES),
        partial(_in_one_process, bots, range(FEW_GAMES, FEW_GAMES + games)),
    ]
    rounds = [list(map(_seconds, runs)) for _ in range(ROUNDS)]
    long, short, baseline = map(min, zip(*rounds, strict=True))
    return Figure(what, games / (long - short), games / baseline, "games/s", target, "one process")


def _seconds(run: Callable[[], None]) -> float:
    started = time.perf_counter()
    run()
    return time.perf_counter() - started


def _in_the_arena(bots: list[str], games: int) -> None:
    options = ["--games", str(games), "--rule", f"deals={DEALS}", "--jobs", "1", "--json"]
    command = [sys.executable, "-P", "-m", "rommi.cli", "arena", *bots, *options]
    results = json.loads(subprocess.check_output(command))
    assert not any(bot["forfeits"] for bot in results["bots"])


def _in_one_process(names: list[str], games: range) -> None:
    bots: list[Choose] = [
        BOTS[name].choose if name in BOTS else runpy.run_path(name)["choose"] for name in names
    ]
    for game in games:
        table = Table(rules={"deals": DEALS}, seed=f"0:{game // 2}")
        seen: list[list[Json]] = [[], []]
        while (seat := table.turn) is not None:
            entry, events = (seat + game) % 2, seen[seat]
            # A user's bot may change its arguments, so only a built-in one gets its events again.
            if names[entry] in BOTS and events and events[0]["seq"] == table.state.deal.first_seq:
                events += table.events(seat, after=events[-1]["seq"])
            else:
                events = seen[seat] = table.events(seat)
            table.play(bots[entry](table.view(seat), events))


if __name__ == "__main__":
    show(measure())
