"""A tournament in one process, whose results the test chooses."""

from rommi.domain.game import variant_named
from rommi.domain.game.events import Entry
from rommi.domain.tournament import create, decide, replay, tournament_view
from rommi.domain.tournament.commands import CreateTournament, Enter, Proceed, Record, Start
from rommi.domain.tournament.events import Result, Terms

ORGANISER = "organiser"
WIN, LOSS, DRAW = (Result(points, "played") for points in [(1, 0), (0, 1), (0.5, 0.5)])


class Desk:
    def __init__(self, players=(), *, seed=bytes(32), entry_code=None, variant="gin", **terms):
        self.now, self.log, self.state = 1000, [], None
        terms = Terms("Club night", variant_named(variant), **terms)
        self._add(create(CreateTournament("t", ORGANISER, terms, seed, entry_code), self.now))
        for player in players:
            self.do(Enter(player, entry_code))

    def do(self, command):
        self._add(events := decide(self.state, command))
        return events

    def start(self):
        self.do(Start(ORGANISER))
        return self.proceed()

    def proceed(self):
        while self.do(Proceed(self.now)):
            pass
        return self

    def play_round(self, result_for=lambda *players: WIN):
        for game, pairing in self.state.undecided.items():
            self.do(Record(game, result_for(*pairing.players)))
        return self.proceed()

    def play_out(self, result_for=lambda *players: WIN):
        while self.state.status != "finished":
            self.play_round(result_for)
        return self

    @property
    def standings(self):
        rows = tournament_view(self.state, None)["standings"]
        return [
            (row["rank"], row["player"]["id"], row["points"], *row["tie_breaks"]) for row in rows
        ]

    def _add(self, events):
        entries = [Entry(seq, self.now, each) for seq, each in enumerate(events, len(self.log) + 1)]
        self.log += entries
        self.state = replay(entries, self.state)
