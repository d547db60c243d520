"""A server with 100,000 archived games, beside one with 10,000: Redis's memory for each game,
reading one, and starting.

The games are Gin of `greedy` against itself, between two rated players who have a hundred games
each on average. They are written in bulk, in the forms that workers and archivers leave.
"""

import random
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from statistics import median

from benchmarks.figures import Figure
from benchmarks.memory import used_memory
from benchmarks.played_games import log_of, play
from benchmarks.rig import RawClient, milliseconds, serving
from rommi.domain import Table
from rommi.domain.archive import Archive, ArchivedGame, ArchiveLocation, pairing
from rommi.domain.batches import batches
from rommi.domain.game import replay
from rommi.domain.game.events import Player
from rommi.domain.game.state import replace
from rommi.domain.services.maintenance.stored_logs import replayed
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, codec, keys, packing
from rommi.domain.store.archiving import Marker
from rommi.domain.store.connection import Argument
from rommi.domain.store.lists import listings_of
from rommi.domain.store.rating_history import ENTRIES_ON_A_PAGE, RatingChange, page_name
from tests.server import Server, eventually

SIZES = (100_000, 10_000)
GAMES_OF_A_PLAYER = 100
SAMPLES = 300
MAX_BYTES = 600

Command = tuple[Argument, ...]


def measure() -> list[Figure]:
    play(table := Table("gin", seed=1))
    with ExitStack() as stack:
        servers = [stack.enter_context(serving()) for _ in SIZES]
        empty_start = _start_seconds(servers[0])
        filled = [_fill(server, table, size) for server, size in zip(servers, SIZES, strict=True)]
        size, start = filled[0][0], _start_seconds(servers[0])
        _start_seconds(servers[1])
        figures = [
            Figure("Redis, for an archived game", size, MAX_BYTES, "B", 1, "allowed", True),
            Figure("starting, 100,000 archived", start, empty_start, "s", peer="empty"),
        ]
        unread = [game_ids for _, game_ids in filled]
        for what, route in {"a game": "", "a record": "/record"}.items():
            large, small = _reading_milliseconds(servers, unread, route)
            what = f"reading {what}, 100,000 archived"
            figures.append(Figure(what, large, small, "ms", 1.2, "10,000", True))
        return figures


def _reading_milliseconds(
    servers: list[Server], unread: list[list[str]], route: str
) -> list[float]:
    """Each server's median wait for a game that no cache has. They are asked in turn, so that a
    change in the machine's load falls on both alike."""
    with ExitStack() as stack:
        clients = [stack.enter_context(closing(RawClient(server.port))) for server in servers]
        tokens = [server.player().token for server in servers]
        rounds = [
            [
                milliseconds(partial(http.ask, f"/v1/games/{game_ids.pop()}{route}", token))
                for http, token, game_ids in zip(clients, tokens, unread, strict=True)
            ]
            for _ in range(SAMPLES)
        ]
    return [median(waits) for waits in zip(*rounds, strict=True)]


def _start_seconds(server: Server) -> float:
    """From the command to `/readyz`."""
    server.stop()
    return milliseconds(server.start) / 1000


def _fill(server: Server, table: Table, size: int) -> tuple[float, list[str]]:
    """Returns Redis's bytes for each game, and the games that have logs of their own."""
    location = ArchiveLocation.of_file(server.data / "archive.sqlite")
    with closing(Store(server.redis_url)) as store, closing(Archive(location)) as archive:
        pairing.pair(store, archive)
        before, readable, history = used_memory(store), [], dict[str, list[bytes]]()
        places = count(1)
        for batch in batches(_games(table, size, readable)):
            archive.database.put(batch)
            commands = [each for one in batch for each in _traces(one, next(places), history)]
            store.connection.call_all(commands)
        eventually(lambda: not store.connection.client.info()["aof_rewrite_in_progress"])
        random.Random(0).shuffle(readable)
        return (used_memory(store) - before) / size, readable


def _games(table: Table, size: int, readable: list[str]) -> Iterator[ArchivedGame]:
    """Those that will be read are spread evenly. To save time, the others share one's blocks."""
    rng, started = random.Random(0), now() - 10**9
    players = [Player(keys.new_id(), "player") for _ in range(2 * size // GAMES_OF_A_PLAYER)]
    for number in range(size):
        seated, at = rng.sample(players, 2), started + 1000 * number
        if number % (size // (3 * SAMPLES)) == 0:
            log = log_of(table, seated, range(at, at + 10**7, 4321))
            found = replayed(replay(log[:1]).id, log)
            blocks = list(packing.blocks_of(map(codec.row_from, log)))
            readable.append(found.game.id)
            yield ArchivedGame(found.game, blocks, found.snapshots)
        else:
            pairs = zip(found.game.seats, seated, strict=True)
            seats = tuple(replace(seat, player=player) for seat, player in pairs)
            game = replace(found.game, id=keys.new_id(), seats=seats, updated_at=at)
            yield ArchivedGame(
                game, blocks, [replace(each, id=game.id) for each in found.snapshots]
            )


def _traces(
    archived: ArchivedGame, place: int, history: dict[str, list[bytes]]
) -> Iterator[Command]:
    """All that Redis keeps: a marker, listings, a place in the rating order, and rating changes."""
    game = archived.game
    yield "SET", keys.log(game.id), str(Marker.of(game.version, game.end_reason))
    for scope, member in listings_of(game):
        yield "ZADD", keys.game_list(keys.partition_of(game.id), scope), 0, member
    yield "ZADD", keys.RATING_ORDER, place, game.id
    players = [seat.player.id for seat in game.seats if seat.player]
    for player in players:
        name, opponents = f"player:{player}", tuple(each for each in players if each != player)
        changes = history.setdefault(name, [])
        facts = 20, 0.1, False, True, 1, "won", None, opponents
        change = RatingChange(len(changes) + 1, game.id, game.updated_at, *facts)
        changes.append(change.packed())
        page = changes[(len(changes) - 1) // ENTRIES_ON_A_PAGE * ENTRIES_ON_A_PAGE :]
        yield "HSET", keys.RATING_HISTORY, page_name("gin", name, len(changes)), b"".join(page)
