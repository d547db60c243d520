"""A tournament and its events as everybody sees them. Whatever is not named here stays hidden.

The events are those of a record, which is signed, so the view of a stored one must never change.
"""

from ..game import Json
from ..game.events import Entry, Event
from ..game.shuffle import commitment_to
from ..game.times import format_time
from ..pacing import paced
from . import events as ev
from .entering import largest_field
from .standings import standings
from .state import Pairing, Tournament


def summary_view(tournament: Tournament, viewer: str | None) -> Json:
    """All but the standings and the pairings, so its size does not depend on the field."""
    return {
        "id": tournament.id,
        **_setting_up(tournament.created),
        "status": tournament.status,
        "version": tournament.version,
        "rounds": tournament.rounds or tournament.terms.rounds,
        "round": tournament.round,
        "players": len(tournament.players),
        "max_players": largest_field(tournament.terms),
        "entered": viewer is not None and tournament.is_active(viewer),
        "end_reason": tournament.end_reason,
        "created_at": format_time(tournament.created_at),
        "updated_at": format_time(tournament.updated_at),
    }


def tournament_view(tournament: Tournament, viewer: str | None) -> Json:
    """A round's pairings are shown once its games exist. The API adds the players' names."""
    started = (each for each in tournament.pairings if each.round <= tournament.round)
    return {
        **summary_view(tournament, viewer),
        "standings": [
            _standing(each) | {"player": {"id": each.player, "name": ""}}
            for each in standings(tournament)
        ],
        "pairings": [*map(_pairing, paced(started))],
    }


def event_view(entry: Entry) -> Json:
    seq, at, event = entry
    return {"seq": seq, "type": event.type, "at": format_time(at), **_fields(event)}


def _fields(event: Event) -> Json:
    match event:
        case ev.TournamentCreated():
            names = {"tournament": event.tournament, "rules_version": event.rules_version}
            return names | _setting_up(event)
        case ev.PlayerEntered():
            return {"player": event.player}
        case ev.PlayerWithdrew():
            return {"player": event.player, "reason": event.reason}
        case ev.TournamentStarted():
            return {"rounds": event.rounds}
        case ev.RoundPaired():
            tables = [{"players": list(players), "game": game} for players, game in event.tables]
            return {"round": event.round, "pairings": tables}
        case ev.RoundStarted():
            return {"round": event.round}
        case ev.GameDecided(game, (points, reason, margin)):
            return {"game": game, "points": list(points), "reason": reason, "margin": margin}
        case ev.GameVoided():
            return {"game": event.game}
        case ev.TournamentCancelled():
            return {}
        case ev.TournamentEnded():
            final = [*map(_standing, event.standings)]
            return {"reason": event.reason, "standings": final, "seed": event.seed.hex()}
    raise NotImplementedError(f"{event.type} has no view")


def _setting_up(created: ev.TournamentCreated) -> Json:
    terms = created.terms
    return {
        "name": terms.name,
        "organiser": created.organiser,
        "variant": terms.variant.name,
        "rules": dict(terms.variant.rules),
        "rated": terms.rated,
        "format": terms.format,
        "rounds": terms.rounds,
        "simultaneous": terms.simultaneous,
        "starts_at": terms.starts_at and format_time(terms.starts_at),
        "join_seconds": terms.join_seconds,
        "programs": terms.programs,
        "needs_entry_code": created.code_hash is not None,
        "commitment": commitment_to(created.seed),
    }


def _standing(standing: ev.Standing) -> Json:
    return standing._asdict() | {"tie_breaks": list(standing.tie_breaks)}


def _pairing(pairing: Pairing) -> Json:
    result = pairing.result
    return {
        "round": pairing.round,
        "players": list(pairing.players),
        "game": pairing.game,
        "points": result and list(result.points),
        "reason": result and result.reason,
        "margin": result and result.margin,
        "void": pairing.void,
    }
