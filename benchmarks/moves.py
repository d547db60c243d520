"""Server CPU per move over HTTP, with 32 games at once and every write on disk before its reply.

Rommi's side counts all of its processes: API, Redis, worker and dispatcher, and so also creating,
joining, waiting for and scoring the games. The baseline's counts gunicorn and Redis.
"""

import sys
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec
import psutil
from redis import Redis

from benchmarks.figures import Figure
from benchmarks.played_games import Step, play
from benchmarks.rig import RawClient, cpu_seconds, family, serving
from rommi.domain import Table
from tests.deployment import Cluster, RedisServer
from tests.server import Process, Server, eventually, free_port

GAMES = 32
ROUNDS = 7
RULES = {"deals": 3}
TARGETS = {"one move a request": 1.5, "with an Idempotency-Key": 1.5, "in batches": 1.5}
RECEIPT_BYTES = 60
DRAW = {"type": "draw", "source": "stock"}


def measure() -> list[Figure]:
    games = [play(Table(rules=RULES, seed=seed)) for seed in range(GAMES)]
    with (
        serving() as server,
        bare_server(server) as (port, gunicorn),
        _on_a_cluster() as (clustered, clusters_processes),
    ):
        ours = family(server.popen.pid)
        redis = [process for process in ours if "-server" in process.name()]
        tokens = _tokens(server)
        playing = partial(_play, server.port, tokens)
        on_the_cluster = partial(_play, clustered.port, _tokens(clustered), keyed=True)
        sides = {
            "bare": (partial(_post_bare, port), gunicorn + redis),
            "one move a request": (playing, ours),
            "with an Idempotency-Key": (partial(playing, keyed=True), ours),
            "in batches": (partial(playing, batched=True), ours),
            "with a key, on a cluster": (on_the_cluster, clusters_processes),
            "Redis alone": (playing, redis),
            "by greedy in a worker": (partial(_watch_bots, server.port, tokens), ours),
        }
        for each in (playing, on_the_cluster):  # Warms the caches.
            _per_move(games, each, [])
        rounds = [
            {name: _per_move(games, *side) for name, side in sides.items()} for _ in range(ROUNDS)
        ]
        receipt = _bytes_per_receipt(server)
    costs = {name: median(each[name] for each in rounds) for name in sides}
    bare = costs.pop("bare")
    figures = [
        Figure(
            f"server CPU per move, {name}", cost, bare, "µs", TARGETS.get(name), "bare Flask", True
        )
        for name, cost in costs.items()
    ]
    return [*figures, Figure("a receipt", receipt, RECEIPT_BYTES, "bytes", 1, "allowed", True)]


def play_all(server: Server, games: list[list[Step]]) -> None:
    _per_move(games, partial(_play, server.port, _tokens(server), keyed=True), [])


def _tokens(server: Server) -> list[list[str]]:
    return [[server.player().token, server.player().token] for _ in range(GAMES)]


def _bytes_per_receipt(server: Server) -> float:
    """The memory that Redis gets back when they are deleted."""
    with Redis.from_url(server.redis_url) as redis:
        buckets = list(redis.scan_iter("rommi:*:receipts:*"))
        count, before = sum(map(redis.hlen, buckets)), redis.info("memory")["used_memory"]
        for bucket in buckets:
            redis.delete(bucket)
        return (before - redis.info("memory")["used_memory"]) / count


@contextmanager
def _on_a_cluster() -> Iterator[tuple[Server, list[psutil.Process]]]:
    """A server on three masters and a Redis for its queue, with all their processes."""
    with TemporaryDirectory(prefix="rommi-bench-") as folder, ExitStack() as stack:
        stack.callback((cluster := Cluster(Path(folder))).kill)
        queue = stack.enter_context(RedisServer(Path(folder, "queue"), appendonly="no"))
        server = stack.enter_context(serving(REDIS_URL=cluster.start().url, QUEUE_URL=queue.url))
        parts = [server, queue, *cluster.masters]
        yield server, [process for part in parts for process in family(part.popen.pid)]


@contextmanager
def bare_server(server: Server) -> Iterator[tuple[int, list[psutil.Process]]]:
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "--worker-class", "gevent", "--keep-alive", "75"]
    command += ["--bind", f"127.0.0.1:{port}", "benchmarks.bare_app:app"]
    process = Process(command, server.log.with_name("bare.log"), REDIS_URL=server.redis_url).start()
    try:
        eventually(lambda: "Booting worker" in process.log.read_text())
        _post_bare(port, 0, [Step(0, DRAW, False)])
        yield port, family(process.popen.pid)
    finally:
        process.kill()


def _per_move(
    games: list[list[Step]], client: Callable[[int, list[Step]], None], paying: list[psutil.Process]
) -> float:
    before = cpu_seconds(paying)
    with ThreadPoolExecutor(len(games)) as pool:
        list(pool.map(client, range(len(games)), games))
    return (cpu_seconds(paying) - before) / sum(map(len, games)) * 1e6


def _post_bare(port: int, seed: int, steps: list[Step]) -> None:
    with closing(RawClient(port)) as http:
        for step in steps:
            http.ask(f"/v1/games/{seed}/moves", "none", step.move)


def _play(
    port: int,
    all_tokens: list[list[str]],
    seed: int,
    steps: list[Step],
    *,
    keyed: bool = False,
    batched: bool = False,
) -> None:
    tokens = all_tokens[seed]
    with closing(RawClient(port)) as http:
        settings = {"seats": ["me", "open"], "rules": RULES, "practice": {"seed": str(seed)}}
        path = f"/v1/games/{msgspec.json.decode(http.ask('/v1/games', tokens[0], settings))['id']}"
        http.ask(f"{path}/join", tokens[1], {})
        for seat, body, ends_deal in _batches(steps) if batched else steps:
            reply = http.ask(f"{path}/moves", tokens[seat], body, uuid.uuid4().hex if keyed else "")
            if ends_deal:
                version = msgspec.json.decode(reply)["game"]["version"]
                http.ask(f"{path}/events?after={version}&wait=30", tokens[seat])


def _watch_bots(port: int, all_tokens: list[list[str]], seed: int, steps: list[Step]) -> None:
    """With the same seed, two bots on the server make exactly these moves."""
    settings = {"seats": ["bot:greedy"] * 2, "rules": RULES, "practice": {"seed": str(seed)}}
    with closing(RawClient(port)) as http:
        game = msgspec.json.decode(http.ask("/v1/games", all_tokens[seed][0], settings))
        while game["status"] != "finished":
            time.sleep(0.5)
            game = msgspec.json.decode(http.ask(f"/v1/games/{game['id']}", all_tokens[seed][0]))


def _batches(steps: list[Step]) -> Iterator[Step]:
    """Each turn in one request, or in two if it starts with a draw from the stock."""
    moves = []
    for seat, move, ends_deal in steps:
        moves.append(move)
        if ends_deal or move == DRAW or move["type"] == "discard":
            yield Step(seat, {"moves": moves}, ends_deal)
            moves = []
