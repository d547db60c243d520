"""Players who keep playing against the clock, and note every move that is acknowledged."""

import itertools
import random
import threading
import time

from rommi.domain.bots import BOTS
from tests.chaos.caller import Caller
from tests.server import TIMEOUT_SECONDS

TABLES = (
    {"variant": "rummy", "seats": ["me", "bot:greedy"]},
    {"variant": "gin", "seats": ["bot:greedy", "me"]},
    {"variant": "rummy", "seats": ["me", "open", "bot:random"]},
    {"variant": "gin", "seats": ["me", "open"]},
)
BOTS_ALONE = {"variant": "rummy", "seats": ["bot:greedy", "bot:random", "bot:greedy"]}
RULES = {"deals": 2, "max_turns": 20, "turn_seconds": 5}
UNATTENDED_TURN_SECONDS = 2
AFTER_A_TIMEOUT = ("not_your_turn", "wrong_phase", "game_not_active", "card_not_in_hand")


class ChaosPlayer(threading.Thread):
    """Plays one game after another, with a partner for the open seats, until `stop` is set.

    It also keeps one game in which it never moves, so that every outage meets a running clock.
    """

    def __init__(self, target, number, seed, stop):
        super().__init__(daemon=True)
        self.callers = [
            Caller(target, f"{role} {number}", number % 2) for role in ("host", "partner")
        ]
        self.games = {}  # For each game id, the events that were acknowledged.
        self.unattended = []
        self.turns_with_bots = 0
        self.failure = None
        self._host = self.callers[0]
        self._chance = random.Random(f"{seed} {number}")
        self._tables = itertools.islice(itertools.cycle(TABLES), number, None)
        self._finish = stop

    def run(self):
        try:
            self._play_until_stopped()
        except Exception as error:
            self.failure = error

    def _play_until_stopped(self):
        while not self._finish.is_set():
            self._keep_a_game_unattended()
            self._create(BOTS_ALONE)
            self._play(next(self._tables))
        last = f"/v1/games/{self.unattended[-1]}/moves"
        self._host.post(last, {"type": "resign"}, may_refuse=["game_not_active"])

    def _create(self, table, **rules):
        game_id = self._host.post("/v1/games", {**table, "rules": RULES | rules})["id"]
        self.games[game_id] = []
        return game_id

    def _keep_a_game_unattended(self):
        paths = [f"/v1/games/{game_id}" for game_id in self.unattended[-1:]]
        if all(self._host.get(path)["status"] == "finished" for path in paths):
            self.unattended.append(self._create(TABLES[0], turn_seconds=UNATTENDED_TURN_SECONDS))

    def _play(self, table):
        game_id, (host, partner) = self._create(table), self.callers
        if "open" in table["seats"]:
            self._join(partner, game_id)
        self._play_out(
            game_id, [{"me": host, "open": partner}.get(seat) for seat in table["seats"]]
        )

    def _join(self, caller, game_id):
        """A join has no idempotency key, so a retry finds the seat taken."""
        path = f"/v1/games/{game_id}/join"
        caller.post(path, {}, once=False, may_refuse=["already_seated", "game_full"])

    def _play_out(self, game_id, at_seat):
        path, host, waiting_since = f"/v1/games/{game_id}", self._host, time.monotonic()
        while (game := host.get(path))["status"] != "finished":
            if game["deal"]["phase"] != "scoring" and (caller := at_seat[game["deal"]["turn"]]):
                self._take_turn(caller, path, self.games[game_id])
                self.turns_with_bots += None in at_seat
                waiting_since = time.monotonic()
            else:
                assert time.monotonic() - waiting_since < TIMEOUT_SECONDS, f"{path} is stuck."
                host.get(f"{path}/events?after={game['version']}&wait=0.5")

    def _take_turn(self, caller, path, acknowledged):
        """With no `expected_version`, so that only its key keeps a move from being made twice."""
        game = caller.get(path)
        while game["legal_moves"]:
            careless = self._chance.random() < 0.1
            move = BOTS["random" if careless else "greedy"].choose(game, [])
            reply = caller.post(f"{path}/moves", move, may_refuse=AFTER_A_TIMEOUT)
            if "code" in reply:
                since = caller.get(f"{path}/events?after={game['version']}")["items"]
                assert "turn_timed_out" in [event["type"] for event in since], (move, reply)
                return
            acknowledged += reply["events"]
            game = reply["game"]
