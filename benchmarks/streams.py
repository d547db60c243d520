"""What 5,000 idle streams cost one API process, beside a second server that has none."""

import resource
import socket
import time
from contextlib import ExitStack, closing
from functools import partial
from statistics import mean

from benchmarks.figures import Figure
from benchmarks.played_games import Step, play
from benchmarks.rig import RawClient, api_memory, milliseconds, serving
from rommi.domain import Table
from tests.deployment import metrics_of
from tests.server import Server

STREAMS = 5000
GAMES_WATCHED = 500
SECONDS = 50  # Long enough for every stream's heartbeats, and for its look at the store.
RULES = {"deals": 1}


def measure() -> list[Figure]:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (STREAMS + 1000, hard))
    steps = play(Table(rules=RULES, seed=1))[:-1]
    with serving() as crowded, serving() as empty, ExitStack() as streams:
        watcher = crowded.player()
        paths = [watcher.create(["me", "open"]) for _ in range(GAMES_WATCHED)]
        before = api_memory(crowded)
        for number in range(STREAMS):
            _open(streams, crowded, paths[number % len(paths)], watcher.token)
        times: dict[Server, list[float]] = {crowded: [], empty: []}
        stop_at = time.monotonic() + SECONDS
        while time.monotonic() < stop_at:
            for server in times:
                times[server] += _move_times(server, steps)
        each = (api_memory(crowded) - before) / STREAMS / 1000
        assert metrics_of(watcher)["rommi_open_streams"] == STREAMS
    among, alone = mean(times[crowded]), mean(times[empty])
    return [
        Figure("memory per idle stream", each, 30, "kB", 1, "allowed", True),
        Figure(f"a move among {STREAMS:,} idle streams", among, alone, "ms", 1.2, "none", True),
    ]


def _open(streams: ExitStack, server: Server, path: str, token: str) -> None:
    connection = streams.enter_context(socket.create_connection(("127.0.0.1", server.port)))
    request = f"GET {path}/stream HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n\r\n"
    connection.sendall(request.encode())
    assert connection.recv(4096).startswith(b"HTTP/1.1 200")


def _move_times(server: Server, steps: list[Step]) -> list[float]:
    players = [server.player(), server.player()]
    path = players[0].create(["me", "open"], rules=RULES, practice={"seed": "1"})
    players[1].post(f"{path}/join")
    with closing(RawClient(server.port)) as http:
        return [
            milliseconds(partial(http.ask, f"{path}/moves", players[seat].token, move))
            for seat, move, _ in steps
        ]
