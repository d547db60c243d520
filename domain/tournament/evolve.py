"""From a state and an event to the next state. Events are trusted, and never checked here."""

from collections.abc import Iterable
from dataclasses import replace

from ..game.events import Entry, Event
from ..game.evolve_deal import put
from . import events as ev
from .state import Entrant, Pairing, Tournament


def replay(entries: Iterable[Entry], tournament: Tournament | None = None) -> Tournament:
    """The state after a whole log, or after the entries that follow `tournament`."""
    for _, at, event in entries:
        if tournament is None:
            assert isinstance(event, ev.TournamentCreated), "a log starts with tournament_created"
            tournament = Tournament(event.tournament, event, at, at)
        else:
            tournament = evolve(tournament, event, at)
    assert tournament is not None, "a log is never empty"
    return tournament


def evolve(tournament: Tournament, event: Event, at: int = 0) -> Tournament:
    changed, is_end = _changed(tournament, event, at), isinstance(event, ev.TournamentEnded)
    return replace(changed, version=tournament.version + 1, updated_at=at, has_record=is_end)


def _changed(tournament: Tournament, event: Event, at: int) -> Tournament:
    match event:
        case ev.PlayerEntered(player):
            entries = tournament.entrants.get(player, Entrant()).entries + 1
            entrants = {**tournament.entrants, player: Entrant(entries)}
            return replace(tournament, entrants=entrants, entries=tournament.entries + 1)
        case ev.PlayerWithdrew(player):
            return _player_withdrew(tournament, player, at)
        case ev.TournamentStarted(rounds):
            entrants = {player: tournament.entrants[player] for player in tournament.active}
            return replace(tournament, status="active", rounds=rounds, entrants=entrants)
        case ev.RoundPaired():
            return _round_paired(tournament, event)
        case ev.RoundStarted():
            return replace(tournament, round=event.round)
        case ev.GameDecided(game, result):
            return _game_decided(tournament, tournament.places[game], result)
        case ev.GameVoided(game):
            return _game_voided(tournament, tournament.places[game])
        case ev.TournamentCancelled():
            return replace(tournament, cancelled=True)
        case ev.TournamentEnded():
            return replace(tournament, status="finished", end_reason=event.reason)
    raise NotImplementedError(f"{event.type} is no event of a tournament")


def _player_withdrew(tournament: Tournament, player: str, at: int) -> Tournament:
    pairings = [
        each._replace(given_up=(*each.given_up, (player, at)))
        if each.result is None and player in each.players
        else each
        for each in tournament.pairings
    ]
    entrants = {**tournament.entrants, player: tournament.entrants[player]._replace(withdrawn=True)}
    return replace(tournament, entrants=entrants, pairings=tuple(pairings))


def _round_paired(tournament: Tournament, event: ev.RoundPaired) -> Tournament:
    new = [
        Pairing(event.round, *table, _without_a_game(tournament, table)) for table in event.tables
    ]
    places = {each.game: n for n, each in enumerate(new, len(tournament.pairings)) if each.game}
    return replace(
        tournament,
        paired=event.round,
        pairings=(*tournament.pairings, *new),
        places={**tournament.places, **places},
    )


def _without_a_game(tournament: Tournament, table: ev.Table) -> ev.Result | None:
    if table.game:
        return None
    points = tuple([int(tournament.is_active(player)) for player in table.players])
    return ev.Result(points, "bye" if len(points) == 1 else "walkover")


def _game_decided(tournament: Tournament, place: int, result: ev.Result) -> Tournament:
    pairing, entrants = tournament.pairings[place], dict(tournament.entrants)
    for player, points in zip(pairing.players, result.points, strict=True):
        was_absent = result.reason == "walkover" and not points
        absences = entrants[player].absences + 1 if was_absent else 0
        entrants[player] = entrants[player]._replace(absences=absences)
    pairings = put(tournament.pairings, place, pairing._replace(result=result))
    return replace(tournament, pairings=pairings, entrants=entrants)


def _game_voided(tournament: Tournament, place: int) -> Tournament:
    pairing = tournament.pairings[place]
    assert pairing.result is not None, "only a game that is decided can be voided"
    voided = pairing._replace(result=ev.Result((0, 0), pairing.result.reason), void=True)
    return replace(tournament, pairings=put(tournament.pairings, place, voided))
