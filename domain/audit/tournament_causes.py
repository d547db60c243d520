"""Works out from an event of a tournament's record which command must have caused it."""

from collections.abc import Iterable
from typing import Any, get_args

from ..tournament import Tournament
from ..tournament import commands as do
from ..tournament.events import Format, Result, Terms
from . import claim as read
from .causes import logged_variant
from .claim import Claim
from .comparison import shown

STAND_IN_CODE = "unknown"  # A record says only whether there was an entry code.

_POSSIBLE_POINTS: dict[str, list[tuple[float, float]]] = {
    "played": [(1, 0), (0, 1), (0.5, 0.5), (0, 0)],
    "walkover": [(1, 0), (0, 1), (0, 0)],
}


def creation(claim: Claim, seed: bytes) -> do.CreateTournament:
    if claim.type != "tournament_created":
        raise claim.fault(f"A tournament starts with tournament_created, not {shown(claim.type)}.")
    version = claim.read("rules_version", read.whole_number)
    terms = Terms(
        name=claim.read("name", read.text),
        variant=logged_variant(claim, version),
        format=claim.read("format", _one_of(get_args(Format))),
        rounds=claim.read("rounds", read.optional(read.whole_number)),
        simultaneous=claim.read("simultaneous", read.flag),
        starts_at=claim.read("starts_at", read.optional(read.time)),
        join_seconds=claim.read("join_seconds", read.whole_number),
        rated=claim.read("rated", read.flag),
        programs=claim.read("programs", read.flag),
    )
    code = STAND_IN_CODE if claim.read("needs_entry_code", read.flag) else None
    tournament, organiser = (claim.read(name, read.text) for name in ("tournament", "organiser"))
    return do.CreateTournament(tournament, organiser, terms, seed, code, version)


def cause_of(claim: Claim, tournament: Tournament, at: int) -> do.Command:
    """The only command whose first event can be this one."""
    starts_at = tournament.terms.starts_at
    match claim.type:
        case "player_entered":
            return do.Enter(claim.read("player", read.text), STAND_IN_CODE)
        case "player_withdrew" if claim.fields.get("reason") != "absent":
            reason = claim.read("reason", _one_of(["asked", "ineligible"]))
            return do.Withdraw(claim.read("player", read.text), reason)
        case "tournament_started" if starts_at is None or at < starts_at:
            return do.Start(tournament.created.organiser)
        case "tournament_cancelled":
            return do.Cancel(tournament.created.organiser)
        case "game_decided":
            return do.Record(claim.read("game", read.text), _result(claim))
        case "game_voided":
            return do.Void(claim.read("game", read.text))
    return do.Proceed(at)


def _result(claim: Claim) -> Result:
    """As it is claimed, if a game can end so. Only the game's record can prove it."""
    reason = claim.read("reason", _one_of(_POSSIBLE_POINTS))
    points = claim.read("points", _one_of(map(list, _POSSIBLE_POINTS[reason])))
    margin = claim.read("margin", read.whole_number) if reason == "played" and any(points) else 0
    return Result(tuple(points), reason, margin)


def _one_of(values: Iterable[Any]) -> read.Reader[Any]:
    known = list(values)

    def reader(value: Any) -> Any:
        if value not in known:
            raise ValueError(" or ".join(map(shown, known)))
        return known[known.index(value)]

    return reader
