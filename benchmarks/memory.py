"""Redis memory per event, beside the same events as JSON in a stream.

Each figure is the growth of Redis's `used_memory`, so it has the games' snapshots, list entries
and due entries in it too.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial

import orjson

from benchmarks.figures import Figure
from benchmarks.played_games import play, stored
from benchmarks.rig import serving
from rommi.domain import Table
from rommi.domain.game import VARIANTS, event_view
from rommi.domain.game.events import Player
from rommi.domain.store import Store, keys
from rommi.domain.write_path import WritePath
from tests.client import Client
from tests.server import eventually

LIVE_GAMES = 20
FINISHED_GAMES = 300


def measure() -> list[Figure]:
    table = Table(rules={"deals": 500}, seed=1)
    play(table, until_deal=100)
    with serving() as server, closing(Store(server.redis_url)) as store:
        as_json = _per_event(store, partial(_as_json, store, table))
        live = _per_event(store, partial(_live, store, table))
        figures = [
            Figure(
                "memory per event, long live game", live, as_json, "B", 60 / as_json, "JSON", True
            )
        ]
        for variant in VARIANTS:
            finished = partial(_finished, store, server.player(), variant)
            finished(FINISHED_GAMES // 3)  # The lists and buffers that only the first games make.
            packed = _per_event(store, partial(finished, FINISHED_GAMES))
            what = f"memory per event, packed {variant} game to 100"
            figures.append(Figure(what, packed, as_json, "B", 12 / as_json, "JSON", True))
    return figures


def _per_event(store: Store, fill: Callable[[], int]) -> float:
    before = _used(store)
    events = fill()
    return (_used(store) - before) / events


def _used(store: Store) -> int:
    memory = store.connection.client.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])


def _as_json(store: Store, table: Table) -> int:
    rows = [orjson.dumps(event_view(entry, "all")) for entry in table.log]
    for game in range(LIVE_GAMES):
        store.connection.call_all([("XADD", f"json:{game}", "*", "event", row) for row in rows])
    return len(rows) * LIVE_GAMES


def _live(store: Store, table: Table) -> int:
    """The first game is appended one event at a time, as people play; the others are copies."""
    players, writer = [Player(keys.new_id(), "player") for _ in range(2)], WritePath(store)
    opening = table.copy()
    del opening.log[5:]
    game = stored(writer, opening, players)
    for entry in table.log[5:]:
        writer.apply(game.id, lambda *_, entry=entry: [entry.event])
    for copy in range(LIVE_GAMES - 1):
        for key in (keys.log(game.id), keys.snapshot(game.id)):
            store.connection.call("COPY", key, f"copy:{copy}:{key}")
    return len(table.log) * LIVE_GAMES


def _finished(store: Store, creator: Client, variant: str, count: int) -> int:
    paths = [creator.create(["bot:greedy"] * 2, variant=variant) for _ in range(count)]
    events = sum(creator.wait_for_end(path)["version"] for path in paths)
    eventually(lambda: not any(lane == "bots" for lane, _ in store.due.earliest()))
    return events
