"""One account's short review, beside another account's long ones and its many short ones."""

import time
from random import Random
from statistics import mean

from benchmarks.figures import Figure
from benchmarks.rig import milliseconds, serving
from rommi.workers.dispatcher import SWEEP_SECONDS
from tests.client import Client

REVIEWS = 8
LOADS = {
    "2 very long ones": (2, "bot:random", {"deals": 40, "max_turns": 500}),
    "60 short ones": (60, "bot:greedy", {"deals": 1}),
}


def measure() -> list[Figure]:
    return [_beside(title, *load) for title, load in LOADS.items()]


def _beside(title: str, count: int, bot: str, rules: dict[str, int]) -> Figure:
    with serving(LIMIT_REVIEWS="off", LIMIT_BOT_TABLES="off") as server:
        hog, other = server.player(), server.player()
        load = [_played(hog, bot, rules, seed) for seed in range(count)]
        # The same games are played twice, because a review is made only once.
        first, again = (
            [_played(other, "bot:greedy", {"deals": 3}, seed) for seed in range(REVIEWS)]
            for _ in range(2)
        )
        _reviewed(other, _played(other, "bot:greedy", {"deals": 1}, 0))  # Starts the process.
        alone = _mean_wait(other, first)
        for path in load:
            hog.post(f"{path}/review", expect=202)
        busy = _mean_wait(other, again)
        assert any(hog.get(f"{path}/review")["status"] == "pending" for path in load)
    what = f"a review of three deals, beside another account's {title}"
    return Figure(what, busy, alone, "ms", 3, "alone", lower_is_better=True)


def _played(player: Client, bot: str, rules: dict[str, int], seed: int) -> str:
    path = player.create([bot] * 2, rules=rules, practice={"seed": str(seed)})
    player.wait_for_end(path)
    return path


def _mean_wait(player: Client, paths: list[str]) -> float:
    waits, pauses = [], Random(0)
    for path in paths:
        time.sleep(pauses.random() * SWEEP_SECONDS)  # Or each would come just after a sweep.
        waits.append(milliseconds(lambda path=path: _reviewed(player, path)))
    return mean(waits)


def _reviewed(player: Client, path: str) -> None:
    player.post(f"{path}/review", expect=202)
    while player.get(f"{path}/review")["status"] != "done":
        time.sleep(0.02)
