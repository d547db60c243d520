"""The lists that a tournament is in, and when it next needs a worker."""

from ..tournament import Tournament
from ..tournament.rounds import proceeds_at
from .lists import Listing, member_for

ALL_TOURNAMENTS = "tournaments"
POLL_MS = 60_000
RECHECK_MS = 1000


def tournaments_of(player_id: str) -> str:
    """Those that a player organises or is in. One that they have left is back when it ends."""
    return f"tournaments:{player_id}"


def listings_of(tournament: Tournament) -> frozenset[Listing]:
    """In the order of their creation, so that none moves while somebody is paging."""
    status, variant = tournament.status, tournament.terms.variant.name
    member = member_for(status, variant, tournament.created_at, tournament.id)
    players = tournament.players if status == "finished" else tournament.active
    scopes = [ALL_TOURNAMENTS, *map(tournaments_of, [tournament.created.organiser, *players])]
    return frozenset([Listing(scope, member) for scope in scopes])


def next_work_at(tournament: Tournament, idle_at: int = 0) -> int | None:
    """`idle_at` is the time at which a job found nothing more to do.

    Games report their own ends, but a restore or a failover can lose that, so it stays due.
    """
    if tournament.has_record:
        return None
    if due_at := proceeds_at(tournament):
        return due_at
    if any(pairing.given_up for pairing in tournament.undecided.values()):
        return idle_at + RECHECK_MS if idle_at else tournament.updated_at
    return (idle_at or tournament.updated_at) + POLL_MS
