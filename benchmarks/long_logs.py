"""What a game of 200,000 events costs its readers, and everybody else.

The games are six `random` bots', appended to the store as a worker would. Each reader is a process
of its own that reads as fast as it can: pages, positions, the stream or the record.
"""

import multiprocessing
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.request import urlretrieve

from redis import Redis
from rq.suspension import resume, suspend

from benchmarks.figures import Figure
from benchmarks.rig import RawClient, api_memory, milliseconds, serving
from rommi.domain.store import Store
from tests.client import Client
from tests.long_games import store_live
from tests.server import ROMMI, Server, eventually

LONG_DEALS, SHORT_DEALS = 275, 2
SAMPLES = 200
READERS = 10
READING_SECONDS = 10
MAX_MS = 500
READS = {
    "a page": "/events?after={seq}",
    "a position": "?at={seq}",
    "the stream": "/stream",
    "the record": "/record",
}


def measure() -> list[Figure]:
    with (
        serving() as server,
        closing(Store(server.redis_url)) as store,
        Redis.from_url(server.redis_url) as queue,
    ):
        other = server.player()
        ask = partial(_probe, server, other, other.create())
        suspend(queue)  # Or the worker would play these games while they are being appended.
        eventually(lambda: not server.is_ready())
        games = [store_live(store, deals) for deals in (LONG_DEALS, SHORT_DEALS)]
        figures = _reads(server, store, games, "live")
        idle = median(ask(_after(3)))
        resume(queue)
        ending = ask(lambda: store.log.is_packed(games[0]))
        figures += _beside("while it ends", ending, idle)
        figures += _reads(server, store, games, "finished")
        before, length = api_memory(server), store.log.version(games[0])
        for what, path in READS.items():
            with _readers(server.port, f"/v1/games/{games[0]}{path}", length):
                figures += _beside(f"ten read {what}", ask(_after(READING_SECONDS)), idle)
                during = api_memory(server)
        memory = Figure(
            "the API, ten reading the record", during / 1e6, before / 1e6, "MB", 1.5, "before", True
        )
        return [*figures, memory, _replay_beside_verify(other, games[0])]


def _reads(server: Server, store: Store, games: list[str], state: str) -> list[Figure]:
    """From anywhere that has a whole page after it."""
    lengths, chance, figures = list(map(store.log.version, games)), random.Random(0), []
    with closing(RawClient(server.port)) as http:
        token = server.player().token

        def read(path: str, game_id: str, seq: int) -> float:
            return milliseconds(
                partial(http.ask, f"/v1/games/{game_id}{path.format(seq=seq)}", token)
            )

        for what, margin in [("a page", 1000), ("a position", 0)]:
            times = [
                [
                    read(READS[what], game_id, chance.randint(1, length - margin))
                    for game_id, length in zip(games, lengths, strict=True)
                ]
                for _ in range(SAMPLES)
            ]
            long, short = map(median, zip(*times, strict=True))
            title = f"{what} of a {state} game of {lengths[0]:,} events"
            figures.append(Figure(title, long, short, "ms", 2, f"of {lengths[1]:,}", True))
    return figures


def _probe(server: Server, player: Client, path: str, done: Callable[[], bool]) -> list[float]:
    times = []
    with closing(RawClient(server.port)) as http:
        while not done():
            times.append(milliseconds(partial(http.ask, path, player.token)))
            time.sleep(0.02)
    return times


def _after(seconds: float) -> Callable[[], bool]:
    stop_at = time.monotonic() + seconds
    return lambda: time.monotonic() > stop_at


def _beside(what: str, times: list[float], idle: float) -> list[Figure]:
    title = f"another player's request, {what}"
    return [
        Figure(title, median(times), idle, "ms", 3, "idle", True),
        Figure(f"{title}, slowest", max(times), MAX_MS, "ms", 1, "allowed", True),
    ]


@contextmanager
def _readers(port: int, path: str, length: int) -> Iterator[None]:
    fork = multiprocessing.get_context("fork")
    readers = [
        fork.Process(target=_read_for_ever, args=[port, path, length]) for _ in range(READERS)
    ]
    for reader in readers:
        reader.start()
    try:
        yield
        assert all(reader.is_alive() for reader in readers)
    finally:
        for reader in readers:
            reader.kill()
            reader.join()


def _read_for_ever(port: int, path: str, length: int) -> None:
    connection = HTTPConnection("127.0.0.1", port)
    while True:
        connection.request("GET", path.format(seq=random.randrange(1, length)))
        response = connection.getresponse()
        assert response.status == 200
        while response.read(65536):
            pass


def _replay_beside_verify(client: Client, game_id: str) -> Figure:
    def cpu_seconds(*arguments: str) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([*ROMMI, *arguments], stdout=subprocess.DEVNULL, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    with tempfile.TemporaryDirectory() as folder:
        record = str(Path(folder) / "record.json")
        urlretrieve(f"{client.url}/v1/games/{game_id}/record", record)
        replay, verify = cpu_seconds("replay", record), cpu_seconds("verify", record)
    return Figure("rommi replay of its record", replay, verify, "CPU s", 2, "verify", True)
