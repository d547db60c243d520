"""A bystander's requests while one account or address has many costly ones in flight."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from multiprocessing import get_context
from selectors import EVENT_READ, DefaultSelector
from statistics import mean

from benchmarks.figures import Figure
from benchmarks.rig import RawClient, milliseconds, serving
from rommi.domain.store import Store
from tests.api.tables import DRAW, deck_with, id_of
from tests.client import Client
from tests.server import Server, eventually

ARCHIVED_GAMES = 3000
RULES = {"decks": 2, "jokers": 4, "ace": "around"}
HAND = "JK JK JK JK 4H 5H 6H 7H 8H 9H"  # With the TH, it has 1,044 legal moves.
SAMPLES = 200
THINKING_SECONDS = 0.03


def measure() -> list[Figure]:
    with serving(ARCHIVE_AFTER_SECONDS=0) as server:
        greedy, bystander = server.player(), server.player()
        archived = _archived_games(server, greedy)
        for _ in range(100):
            _worst_hand(greedy)
        live = bystander.create(["me", "open"])
        page = "/v1/games?player=me&limit=100&status=active"
        cases = [
            ("200 pages of the worst hands", page, greedy.token, 200, lambda: live),
            ("450 downloads of all records", "/v1/records", None, 450, cycle(archived).__next__),
            ("450 requests with a wrong token", "/v1/games", "wrong", 450, lambda: live),
        ]
        figures = []
        for title, path, token, count, own_path in cases:
            alone = _times(server, bystander, own_path)
            with _in_flight(server, path, token, count):
                beside = _times(server, bystander, own_path)
            time.sleep(5)  # The requests that were hung up on come to their ends.
            what = f"a bystander beside {title}"
            figures.append(Figure(what, mean(beside), mean(alone), "ms", 3, "alone", True))
            figures.append(Figure(f"{what}, slowest", max(beside), 500, "ms", 1, "allowed", True))
        return figures


def _archived_games(server: Server, host: Client) -> list[str]:
    paths = [host.create(["bot:greedy"] * 2, rules={"deals": 1}) for _ in range(ARCHIVED_GAMES)]
    with closing(Store(server.redis_url)) as store:
        for path in paths:
            eventually(lambda path=path: store.log.is_archived(id_of(path)))
    return paths


def _worst_hand(player: Client) -> None:
    practice = {"dealer": 1, "decks": [deck_with([HAND, ""], stock="TH", rules=RULES)]}
    player.move(player.create(rules=RULES, practice=practice), DRAW)


def _times(server: Server, bystander: Client, path: Callable[[], str]) -> list[float]:
    times = []
    with closing(RawClient(server.port)) as http:
        for _ in range(SAMPLES):
            times.append(milliseconds(lambda: http.ask(path(), bystander.token)))
            time.sleep(THINKING_SECONDS)
    return times


@contextmanager
def _in_flight(server: Server, path: str, token: str | None, count: int) -> Iterator[None]:
    """In a process of its own, so that reading the replies does not slow the bystander's client."""
    head = f"GET {path} HTTP/1.1\r\nHost: bench\r\nConnection: close\r\n"
    head += f"Authorization: Bearer {token}\r\n\r\n" if token else "\r\n"
    process = get_context("fork").Process(target=_ask_for_ever, args=(server.port, head, count))
    process.start()
    try:
        yield
    finally:
        process.kill()
        process.join()


def _ask_for_ever(port: int, head: str, count: int) -> None:
    selector = DefaultSelector()
    while True:
        for _ in range(count - len(selector.get_map())):
            (connection := socket.create_connection(("127.0.0.1", port))).sendall(head.encode())
            selector.register(connection, EVENT_READ, connection)
        for key, _ in selector.select():
            if not key.data.recv(2**20):
                selector.unregister(key.data)
                key.data.close()
