"""Clients that keep playing, send each request until it is answered, and note every answer."""

import itertools
import random
import threading
import time

from rommi.domain.bots import BOTS
from tests.client import Client
from tests.server import TIMEOUT_SECONDS

TABLES = (
    {"variant": "rummy", "seats": ["me", "bot:greedy"]},
    {"variant": "gin", "seats": ["bot:greedy", "me"]},
    {"variant": "rummy", "seats": ["me", "open", "bot:random"]},
    {"variant": "gin", "seats": ["me", "open"]},
)
BOTS_ALONE = {"variant": "rummy", "seats": ["bot:greedy", "bot:random", "bot:greedy"]}
RULES = {"deals": 2, "max_turns": 20}


class Caller:
    """One account. It turns to another API whenever a request gets no answer."""

    def __init__(self, urls, name):
        client = Client(urls[0]).sign_up(name)
        self.resent = 0
        self._clients = itertools.cycle([client.new_connection(url) for url in urls])
        self._client = next(self._clients)
        self._keys = itertools.count()

    def get(self, path):
        return self._send("GET", path)

    def post(self, path, body, *, once=True):
        headers = {"Idempotency-Key": f"key-{next(self._keys)}"} if once else None
        return self._send("POST", path, body, headers)

    def _send(self, *request):
        give_up_at = time.monotonic() + TIMEOUT_SECONDS
        while time.monotonic() < give_up_at:
            try:
                if (reply := self._client.request(*request)).status != 503:
                    # A join has no idempotency key, so a retry finds the seat taken.
                    joined = reply.code in ("already_seated", "game_full")
                    assert reply.status < 300 or joined, (request, reply.raw)
                    return reply.json
            except ConnectionError:
                pass
            self.resent += 1
            self._client = next(self._clients)
            time.sleep(0.05)
        raise AssertionError(f"No answer to {request} in {TIMEOUT_SECONDS} seconds.")


class ChaosPlayer(threading.Thread):
    """Plays one game after another, with a partner for the open seats, until `stop` is set."""

    def __init__(self, urls, number, seed, stop):
        super().__init__(daemon=True)
        self.callers = [Caller(urls, f"{role} {number}") for role in ("host", "partner")]
        self.games = {}  # For each game id, the events that were acknowledged.
        self.turns_with_bots = 0
        self.failure = None
        self._chance = random.Random(f"{seed} {number}")
        self._tables = itertools.islice(itertools.cycle(TABLES), number, None)
        self._finish = stop

    def run(self):
        try:
            while not self._finish.is_set():
                self._create(BOTS_ALONE)
                self._play(next(self._tables))
        except Exception as error:
            self.failure = error

    def _create(self, table):
        game_id = self.callers[0].post("/v1/games", {**table, "rules": RULES})["id"]
        self.games[game_id] = []
        return game_id

    def _play(self, table):
        game_id = self._create(table)
        path, (host, partner) = f"/v1/games/{game_id}", self.callers
        if "open" in table["seats"]:
            partner.post(f"{path}/join", {}, once=False)
        at_seat = [{"me": host, "open": partner}.get(seat) for seat in table["seats"]]
        waiting_since = time.monotonic()
        while (game := host.get(path))["status"] != "finished":
            if game["deal"]["phase"] != "scoring" and (caller := at_seat[game["deal"]["turn"]]):
                self._take_turn(caller, path, self.games[game_id])
                self.turns_with_bots += None in at_seat
                waiting_since = time.monotonic()
            else:
                assert time.monotonic() - waiting_since < TIMEOUT_SECONDS, f"{path} is stuck."
                host.get(f"{path}/events?after={game['version']}&wait=5")

    def _take_turn(self, caller, path, acknowledged):
        """With no `expected_version`, so that only its key keeps a move from being made twice."""
        game = caller.get(path)
        while game["legal_moves"]:
            careless = self._chance.random() < 0.1
            move = BOTS["random" if careless else "greedy"].choose(game, [])
            reply = caller.post(f"{path}/moves", move)
            acknowledged += reply["events"]
            game = reply["game"]
