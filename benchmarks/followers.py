"""What moves cost the three of four API processes that do not follow their games."""

import time
from contextlib import ExitStack

from benchmarks.figures import Figure
from benchmarks.moves import GAMES, RULES, play_all
from benchmarks.played_games import play
from benchmarks.rig import SETTINGS, cpu_seconds, family, serving
from rommi.domain import Table
from tests.deployment import Api
from tests.server import eventually

OTHERS = 3
ROUNDS = 3


def measure() -> list[Figure]:
    games = [play(Table(rules=RULES, seed=seed)) for seed in range(GAMES)]
    with serving() as server, ExitStack() as stack:
        watcher, processes = server.player(), []
        for number in range(OTHERS):
            log = server.log.with_name(f"api{number}.log")
            archive = f"sqlite:///{server.data / 'archive.sqlite'}"
            api = Api(log, REDIS_URL=server.redis_url, ARCHIVE_URL=archive, **SETTINGS).start()
            stack.callback(api.kill)
            eventually(api.is_up)
            stream = watcher.new_connection(api.url).stream(
                f"{watcher.create(['me', 'open'])}/stream"
            )
            next(stack.enter_context(stream))
            processes += family(api.popen.pid)
        started, before = time.monotonic(), cpu_seconds(processes)
        for _ in range(ROUNDS):
            play_all(server, games)
        seconds, busy = time.monotonic() - started, cpu_seconds(processes) - before
        time.sleep(seconds)
        idle = cpu_seconds(processes) - before - busy
    per_move = 1e6 / OTHERS / ROUNDS / sum(map(len, games))
    what = "CPU per move, in an API that does not follow the game"
    return [Figure(what, busy * per_move, idle * per_move, "µs", 1.5, "with no moves", True)]
