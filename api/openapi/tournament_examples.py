"""The spec's examples of tournaments, from a short one that is run here."""

from dataclasses import replace

from rommi.domain.audit import SigningKey, make_record
from rommi.domain.game import Json, variant_named
from rommi.domain.game.events import Entry, Player
from rommi.domain.tournament import commands as do
from rommi.domain.tournament import (
    create,
    decide,
    event_view,
    replay,
    summary_view,
    tournament_view,
)
from rommi.domain.tournament.events import Result, Terms, TournamentEnded

TOURNAMENT_ID = "t0c7w4nq2hy5jd3e"
SOUTH = Player("s6p3vmz2e7jr4wfa", "south")

NEW_TOURNAMENTS: dict[str, Json] = {
    "an_evening": {"name": "Club night", "variant": "gin", "rounds": 4},
    "a_league": {
        "name": "January league",
        "format": "round_robin",
        "simultaneous": True,
        "join_seconds": 604800,
        "rules": {"turn_seconds": 86400},
        "entry_code": "green baize",
    },
}


def tournament_examples(north: Player, at: int, key: SigningKey) -> dict[str, dict[str, Json]]:
    terms = Terms("A duel", variant_named("gin", {"turn_seconds": 60}), "round_robin")
    (created,) = create(do.CreateTournament(TOURNAMENT_ID, north.id, terms, bytes(32)), at)
    log = [Entry(1, at, created)]

    def run(*commands: do.Command) -> None:
        for command in commands:
            (event,) = decide(replay(log), command)
            log.append(Entry(len(log) + 1, at, event))

    run(do.Enter(north.id), do.Enter(SOUTH.id), do.Start(north.id), do.Proceed(at), do.Proceed(at))
    summary, (game,) = summary_view(replay(log), north.id), replay(log).undecided
    run(do.Record(game, Result((1, 0), "played", 31)), do.Proceed(at))
    view = tournament_view(replay(log), north.id)
    for player in (standing["player"] for standing in view["standings"]):
        player["name"] = (north if player["id"] == north.id else SOUTH).name
    ended = log[-1].event
    assert isinstance(ended, TournamentEnded)
    log[-1] = log[-1]._replace(event=replace(ended, signature=key.sign_log(log)))
    events = [*map(event_view, log[1:3])]
    return {
        "NewTournament": NEW_TOURNAMENTS,
        "TournamentEntry": {"with_an_entry_code": {"entry_code": "green baize"}},
        "Tournament": {"tournament": view},
        "TournamentList": {"tournaments": {"items": [summary], "next": None}},
        "TournamentEventList": {"tournament_events": {"items": events, "next": None}},
        "TournamentEvent": {"tournament_event": events[0]},
        "TournamentRecord": {"tournament_record": make_record(log)},
    }
