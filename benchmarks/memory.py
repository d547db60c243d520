"""Redis memory per event, beside the same events as JSON in a stream.

Games are `greedy` against itself, at people's pace: times compress worse than a bot's would.
"All in" is the growth of Redis's `used_memory`, with snapshots, lists and ratings.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import msgspec

from benchmarks.figures import Figure
from benchmarks.played_games import log_of, play, stored
from benchmarks.rig import serving
from rommi.domain import Table
from rommi.domain.audit import SigningKey
from rommi.domain.game import VARIANTS, Game, event_view
from rommi.domain.game.clock import DAY
from rommi.domain.game.events import Player
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import Store, keys
from tests.server import eventually

FINISHED_GAMES = 400
DIFFERENT_GAMES = 40
PLAYERS = [Player(keys.new_id(), "some player") for _ in range(20)]


def measure() -> list[Figure]:
    table = Table(rules={"deals": 500}, seed=1)
    play(table, until_deal=100)
    with serving() as server, closing(Store(server.redis_url)) as store:
        as_json = _as_json(store, table)

        def figure(what: str, cost: float, most: int) -> Figure:
            return Figure(
                f"{what} (at most {most})", cost, as_json, "B/event", most / as_json, "JSON", True
            )

        figures = [figure("a long live game", _logs_alone(store, [_live(store, table)]), 60)]
        for variant in VARIANTS:
            tables = [Table(variant) for _ in range(DIFFERENT_GAMES)]
            for each in tables:
                play(each)
            fill = partial(_finished, store, tables)
            figures += [
                figure(f"a packed {variant} log", _logs_alone(store, fill()), 12),
                figure(f"a packed {variant} game, all in", _all_in(store, fill), 12),
            ]
    return figures


def _size(store: Store, key: str) -> int:
    return int(store.connection.client.memory_usage(key, samples=0))


def _logs_alone(store: Store, games: list[Game]) -> float:
    size = sum(_size(store, keys.log(game.id)) for game in games)
    return size / sum(game.version for game in games)


def used_memory(store: Store) -> int:
    memory = store.connection.client.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])


def _all_in(store: Store, fill: Callable[[], list[Game]]) -> float:
    before = used_memory(store)
    events = sum(game.version for game in fill())
    return (used_memory(store) - before) / events


def _as_json(store: Store, table: Table) -> float:
    rows = [msgspec.json.encode(event_view(entry, "all")) for entry in table.log]
    store.connection.call_all([("XADD", "json", "*", "event", row) for row in rows])
    return _size(store, "json") / len(rows)


def _paced(rng: random.Random) -> Iterator[int]:
    at = now() - DAY
    while True:
        yield (at := at + rng.randint(500, 9000))


def _live(store: Store, table: Table) -> Game:
    """Appended one event at a time, as people play."""
    log = log_of(table, PLAYERS, _paced(random.Random(0)))
    game, writer = stored(store, log[:5]), WritePath(store)
    for entry in log[5:]:
        game = writer.apply(game.id, lambda *_, entry=entry: [entry.event]).game
    return game


def _finished(store: Store, tables: list[Table]) -> list[Game]:
    """Games that have just ended, once the server's worker has rated and packed them."""
    rng, key, games = random.Random(0), SigningKey.generate(), []
    for number in range(FINISHED_GAMES):
        log = log_of(tables[number % len(tables)], rng.sample(PLAYERS, 2), _paced(rng))
        log[-1] = log[-1]._replace(event=replace(log[-1].event, signature=key.sign_log(log)))
        games.append(stored(store, log))
    for game in games:
        eventually(lambda game=game: store.log.is_packed(game.id))
    return games
