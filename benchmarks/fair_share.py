"""One account's short game of bots, beside another account's 200 tables of the longest games."""

import time
from statistics import median

from benchmarks.figures import Figure
from benchmarks.rig import milliseconds, serving
from tests.client import Client

TABLES = 200
GAMES = 15
LONGEST = {"deals": 500, "max_turns": 1000}


def measure() -> list[Figure]:
    with serving() as server:
        host, other = server.player(), server.player()
        idle = median(_short_game(other, seed) for seed in range(GAMES))
        tables = [host.create(["bot:random"] * 6, rules=LONGEST) for _ in range(TABLES)]
        time.sleep(10)  # Every table has played.
        busy = [_short_game(other, seed) for seed in range(GAMES)]
        aborts = [milliseconds(lambda path=path: _abort(host, path)) for path in tables[:GAMES]]
        assert all(host.get(path)["status"] == "active" for path in tables[GAMES:])
    title = f"a game of three deals beside {TABLES} tables"
    return [
        Figure(title, median(busy), idle, "ms", 3, "idle", True),
        Figure(f"{title}, slowest", max(busy), 1000, "ms", 1, "allowed", True),
        Figure(
            "aborting one of those tables, slowest", max(aborts), 1000, "ms", 1, "allowed", True
        ),
    ]


def _short_game(player: Client, seed: int) -> float:
    settings = {"rules": {"deals": 3}, "practice": {"seed": str(seed)}}
    return milliseconds(lambda: _to_the_end(player, player.create(["bot:greedy"] * 2, **settings)))


def _abort(host: Client, path: str) -> None:
    host.post(f"{path}/abort")
    host.wait_for_end(path)


def _to_the_end(player: Client, path: str) -> None:
    with player.stream(f"{path}/stream") as stream:
        assert b"game_ended" in stream.response.read()
