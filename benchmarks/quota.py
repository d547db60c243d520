"""The Redis that one account's 200 tables of the longest games take, once they all wait."""

import time
from contextlib import closing

from benchmarks.figures import Figure
from benchmarks.rig import serving
from rommi.domain.store import Store
from tests.api.tables import id_of

TABLES = 200
LIMIT_MB = 20  # A fifth of the default, which takes five times as long to fill.
LONGEST = {"deals": 500, "max_turns": 1000}
QUIET_SECONDS = 10


def measure() -> list[Figure]:
    with serving(LIMIT_STORAGE_MB=LIMIT_MB) as server, closing(Store(server.redis_url)) as store:
        host, empty = server.player(), _megabytes(store)
        tables = [id_of(host.create(["bot:random"] * 6, rules=LONGEST)) for _ in range(TABLES)]
        events = 0
        while events < (events := sum(map(store.log.version, tables))):
            time.sleep(QUIET_SECONDS)
        held = _megabytes(store) - empty
    return [Figure(f"Redis for {TABLES} endless tables", held, LIMIT_MB, "MB", 1, "allowed", True)]


def _megabytes(store: Store) -> float:
    return store.connection.client.info("memory")["used_memory"] / 1e6
