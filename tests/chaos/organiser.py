"""A club that always has a tournament running, and notes every pairing and result that it sees."""

import itertools

from tests.chaos.caller import Caller
from tests.chaos.players import RULES, ChaosPlayer
from tests.server import eventually

FIELD = 4
FORMATS = (
    {"format": "swiss", "variant": "gin", "rounds": 3},
    {"format": "round_robin", "variant": "rummy"},
)
TERMS = {"rules": RULES | {"deals": 1, "max_turns": 4}, "join_seconds": 3600}


class ChaosOrganiser(ChaosPlayer):
    """Plays all games itself, one at a time. When `stop` is set, everybody withdraws."""

    def __init__(self, target, number, seed, stop):
        super().__init__(target, number, seed, stop)
        self.callers += [Caller(target, f"entrant {n}", n % 2) for n in range(2, FIELD)]
        self.tournaments = {}  # For each id, every state of a pairing that was shown.
        self._entrants = {each.get("/v1/players/me")["id"]: each for each in self.callers}

    def _play_until_stopped(self):
        for terms in itertools.cycle(FORMATS):
            self._hold(terms | TERMS)
            if self._finish.is_set():
                return

    def _hold(self, terms):
        tournament_id = self._host.post("/v1/tournaments", terms)["id"]
        path, seen = (
            f"/v1/tournaments/{tournament_id}",
            self.tournaments.setdefault(tournament_id, []),
        )
        for caller in self.callers:
            caller.post(f"{path}/join", {}, once=False)
        self._host.post(f"{path}/start", {}, once=False, may_refuse=["tournament_not_open"])
        while True:
            tournament = self._host.get(path)
            seen += [each for each in tournament["pairings"] if each not in seen]
            unplayed = [each for each in seen if each["game"] and each["game"] not in self.games]
            if tournament["status"] == "finished":
                self.games |= {each["game"]: [] for each in unplayed}
                return
            if self._finish.is_set() and tournament["entered"]:
                for caller in self.callers:
                    caller.post(f"{path}/withdraw", {}, may_refuse=["tournament_not_open"])
            elif unplayed and tournament["entered"]:
                self._play_pairing(unplayed[0])
            else:
                self._await_news(path, tournament["version"])

    def _play_pairing(self, pairing):
        self.games[pairing["game"]] = []
        at_seat = [self._entrants[player] for player in pairing["players"]]
        for caller in at_seat:
            self._join(caller, pairing["game"])
        self._play_out(pairing["game"], at_seat)

    def _await_news(self, path, version):
        eventually(lambda: self._host.get(f"{path}/events?after={version}&wait=0.5")["items"])
