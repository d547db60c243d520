"""One run: clients and bots play while faults strike, and then all games are played out."""

import random
import threading
import time
from collections import Counter
from contextlib import closing, suppress

from rommi.domain.store import Store
from tests.chaos.faults import draw_faults
from tests.chaos.organiser import ChaosOrganiser
from tests.chaos.players import ChaosPlayer
from tests.chaos.verdict import complaints_about, complaints_about_tournaments, failures_in
from tests.client import Client
from tests.server import eventually

PLAYERS = 4


class Trial:
    def __init__(self, target, seed):
        self._target = target
        self._seed = seed
        self._stop = threading.Event()
        self._client = Client(target.urls[0])
        self._players = [ChaosPlayer(target, number, seed, self._stop) for number in range(PLAYERS)]
        self._organiser = ChaosOrganiser(target, PLAYERS, seed, self._stop)
        self._players.append(self._organiser)

    def run(self, count, announce=lambda number, fault: None):
        chance = random.Random(self._seed)
        for player in self._players:
            player.start()
        try:
            eventually(lambda: self.count_events(attended=False)["turn_timed_out"])
            for number, fault in enumerate(draw_faults(count, chance), 1):
                self._let_them_play(PLAYERS + chance.randint(1, 8))
                time.sleep(chance.uniform(0, 0.05))
                announce(number, fault)
                fault(self._target, chance)
        finally:
            self._stop.set()
        for player in self._players:
            player.join()
        self._let_workers_finish()

    @property
    def games(self):
        return {key: events for player in self._players for key, events in player.games.items()}

    @property
    def tournaments(self):
        return self._organiser.tournaments

    @property
    def requests_resent(self):
        return sum(caller.resent for player in self._players for caller in player.callers)

    def count_events(self, *, attended):
        """How many events of each type there are, in the games that were played or the others."""
        unattended = {game_id for player in self._players for game_id in player.unattended}
        games = self.games.keys() - unattended if attended else unattended
        paths = (f"/v1/games/{game_id}" for game_id in games)
        return Counter(event["type"] for path in paths for event in self._client.events(path))

    def complaints(self):
        return [
            *(f"A client gave up: {each.failure!r}" for each in self._players if each.failure),
            *complaints_about(self.games, self._target.outages, self._client),
            *complaints_about_tournaments(self.tournaments, self._client),
            *self._games_not_archived(),
            *failures_in(self._target.log_lines()),
        ]

    def _games_not_archived(self):
        """The verdict reads these games from the archive, since Redis has only their markers."""
        with closing(Store(self._target.store.url)) as store:
            left = [game_id for game_id in self.games if not store.log.is_archived(game_id)]
        return [f"Game {game_id} has not moved to the archive." for game_id in left]

    def _let_them_play(self, turns):
        """Wait for turns against bots. More than one per player shows that workers run again."""

        def played():
            for player in self._players:
                assert player.failure is None, f"A client gave up: {player.failure!r}"
            return sum(player.turns_with_bots for player in self._players)

        wanted = played() + turns
        eventually(lambda: played() >= wanted)

    def _let_workers_finish(self):
        self._target.wait_until_ready()
        # If work is left, the verdict names its games.
        with closing(Store(self._target.store.url)) as store, suppress(AssertionError):
            eventually(lambda: not store.due.earliest() and not store.archiving.pending())
