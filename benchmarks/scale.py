"""Lists, the leaderboard and the dispatcher with 100,000 stored games, beside 10,000.

Nine games in ten are finished, the others wait for a move, and there is a rated player for every
ten games. They are written in bulk, in the store's own forms.
"""

import json
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import repeat
from statistics import median

from benchmarks.figures import Figure
from benchmarks.played_games import log_of
from benchmarks.rig import RawClient, milliseconds, serving
from rommi.domain import Table
from rommi.domain.game import replay
from rommi.domain.game.events import Player
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, keys, packing
from rommi.domain.store.connection import Argument
from rommi.domain.store.due import LANES, next_work_at
from rommi.domain.store.lists import listings_of
from rommi.workers.dispatcher import GAMES_PER_SWEEP
from tests.server import Server

SIZES = (100_000, 10_000)
SAMPLES = 300
PAGES = {
    "all games": "/v1/games",
    "active games": "/v1/games?status=active",
    "my games": "/v1/games?player=me",
    "the leaderboard": "/v1/leaderboard",
}

Command = tuple[Argument, ...]


def measure() -> list[Figure]:
    with ExitStack() as stack:
        filled = [_filled(stack, size) for size in SIZES]
        probes = [_probes(stack, *each) for each in filled]
        figures = []
        for what in probes[0]:
            times = [[milliseconds(each[what]) for each in probes] for _ in range(SAMPLES)]
            large, small = map(median, zip(*times, strict=True))
            figures.append(
                Figure(f"{what}, 100,000 stored", large, small, "ms", 1.2, "10,000", True)
            )
        return figures


def _filled(stack: ExitStack, size: int) -> tuple[Server, Store, str]:
    server = stack.enter_context(serving())
    store, me = stack.enter_context(closing(Store(server.redis_url))), server.player()
    commands = list(_contents(size, me.id))
    for start in range(0, len(commands), 5000):
        store.connection.call_all(commands[start : start + 5000])
    return server, store, me.token


def _probes(
    stack: ExitStack, server: Server, store: Store, token: str
) -> dict[str, Callable[[], object]]:
    http = stack.enter_context(closing(RawClient(server.port)))

    def sweep() -> None:
        for lane in LANES:
            store.due.due_by(lane, now(), GAMES_PER_SWEEP)

    def ask(path: str) -> None:
        assert b'"items":[{' in http.ask(path, token)

    pages = {what: partial(ask, path) for what, path in PAGES.items()}
    return {**pages, "a dispatcher's sweep": sweep}


def _contents(size: int, me: str) -> Iterator[Command]:
    rng, started = random.Random(0), now() - size
    players = [Player(keys.new_id(), "player") for _ in range(size // 10)]
    for player in players:
        mu, name = rng.gauss(25, 5), f"player:{player.id}"
        yield "HSET", keys.player(player.id), "name", player.name, "created_at", started
        yield "HSET", keys.RATINGS, f"rummy {name}", json.dumps([mu, 2.0, 20, 10])
        yield "ZADD", keys.leaderboard("rummy"), mu - 6, name
    waiting, finished = Table(seed=1), Table(seed=1)
    finished.play("resign")
    for number in range(size):
        seated = rng.sample(players, 2)
        if number % 100 == 1:  # The caller's own games grow with the store, too.
            seated[0] = Player(me, "me")
        table = finished if number % 10 else waiting
        yield from _game(table, seated, started + number)


def _game(table: Table, players: list[Player], at: int) -> Iterator[Command]:
    log = log_of(table, players, repeat(at))
    game = replay(log)
    game_id, partition = game.id, keys.partition_of(game.id)
    yield "SET", keys.log(game_id), packing.packed_log(log)
    for scope, member in listings_of(game):
        yield "ZADD", keys.game_list(partition, scope), 0, member
    if game.status != "finished":
        yield "ZADD", keys.due(partition, LANES[0]), next_work_at(game), game_id
