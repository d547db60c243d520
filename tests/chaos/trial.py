"""One run: clients and bots play while faults strike, and then all games are played out."""

import random
import threading
import time
from contextlib import closing, suppress

from rommi.domain.store import Store
from tests.chaos.faults import draw_faults
from tests.chaos.players import ChaosPlayer
from tests.chaos.verdict import complaints_about, failures_in
from tests.client import Client
from tests.server import eventually

PLAYERS = 4


class Trial:
    def __init__(self, deployment, seed):
        self._deployment = deployment
        self._seed = seed
        self._stop = threading.Event()
        urls = [api.url for api in deployment.apis]
        self._players = [
            ChaosPlayer(urls[:: (-1) ** number], number, seed, self._stop)
            for number in range(PLAYERS)
        ]

    def run(self, count, announce=lambda number, fault: None):
        chance = random.Random(self._seed)
        for player in self._players:
            player.start()
        try:
            for number, fault in enumerate(draw_faults(count, chance), 1):
                self._let_them_play(PLAYERS + chance.randint(1, 8))
                time.sleep(chance.uniform(0, 0.05))
                announce(number, fault)
                fault(self._deployment, chance)
        finally:
            self._stop.set()
        for player in self._players:
            player.join()
        self._let_workers_finish()

    @property
    def games(self):
        return {key: events for player in self._players for key, events in player.games.items()}

    @property
    def requests_resent(self):
        return sum(caller.resent for player in self._players for caller in player.callers)

    def complaints(self):
        return [
            *(f"A client gave up: {each.failure!r}" for each in self._players if each.failure),
            *complaints_about(self.games, Client(self._deployment.apis[0].url)),
            *failures_in(self._deployment.log_lines()),
        ]

    def _let_them_play(self, turns):
        """Wait for turns against bots. More than one per player shows that workers run again."""

        def played():
            for player in self._players:
                assert player.failure is None, f"A client gave up: {player.failure!r}"
            return sum(player.turns_with_bots for player in self._players)

        wanted = played() + turns
        eventually(lambda: played() >= wanted)

    def _let_workers_finish(self):
        self._deployment.wait_until_ready()
        # If work is left, the verdict names its games.
        with closing(Store(self._deployment.store.url)) as store, suppress(AssertionError):
            eventually(lambda: not store.due.earliest())
