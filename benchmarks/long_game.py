"""The time of a move over HTTP in deal 100, beside one in deal 1.

The games are written straight into the store, so the API has never seen them: a game's first
request finds the cache cold, and the rest of that deal finds it warm.
"""

from contextlib import closing
from functools import partial
from itertools import repeat
from statistics import median

from benchmarks.figures import Figure
from benchmarks.played_games import log_of, play, stored
from benchmarks.rig import RawClient, milliseconds, serving
from rommi.domain import Table
from rommi.domain.game.events import Player
from rommi.domain.services.write_path import now
from rommi.domain.store import Store

GAMES = 30
MOVES = 20
COLD_MS = 20


def measure() -> list[Figure]:
    tables = {deal: Table(rules={"deals": 500}, seed=1) for deal in (1, 100)}
    for deal, table in tables.items():
        play(table, until_deal=deal)
    steps = {deal: play(table.copy(), deal + 1)[:-1][:MOVES] for deal, table in tables.items()}
    cold: dict[int, list[float]] = {deal: [] for deal in tables}
    warm: dict[int, list[float]] = {deal: [] for deal in tables}
    with (
        serving() as server,
        closing(Store(server.redis_url)) as store,
        closing(RawClient(server.port)) as http,
    ):
        clients = [server.player(), server.player()]
        players = [Player(client.id, "player") for client in clients]
        for deal in list(tables) * GAMES:
            path = (
                f"/v1/games/{stored(store, log_of(tables[deal], players, repeat(now()))).id}/moves"
            )
            first, *later = (
                milliseconds(partial(http.ask, path, clients[seat].token, move))
                for seat, move, _ in steps[deal]
            )
            cold[deal].append(first)
            warm[deal] += later
    late_cold = median(cold[100])
    return [
        Figure(
            "a move in deal 100, warm",
            median(warm[100]),
            median(warm[1]),
            "ms",
            1.2,
            "deal 1",
            True,
        ),
        Figure("a move in deal 100, cold", late_cold, median(cold[1]), "ms", None, "deal 1", True),
        Figure("a move in deal 100, cold", late_cold, COLD_MS, "ms", 1, "allowed", True),
    ]
