"""The course of a tournament: its start, one round after another, and its end."""

import hmac
from base64 import b32encode

from ..game.events import Event
from ..game.refusal import Refusal
from ..game.shuffle import shuffled
from ..game.state import DAY
from . import events as ev
from .commands import Cancel, Proceed, Start
from .entering import require_running
from .evolve import evolve
from .round_robin import round_robin
from .standings import standings
from .state import Tournament
from .swiss import swiss_round

MAX_OPEN_MS = 60 * DAY  # With no `starts_at`.
ABSENCES_TO_WITHDRAW = 2


def start(tournament: Tournament, command: Start) -> list[Event]:
    _require_organiser(tournament, command.player, "start")
    require_running(tournament)
    if tournament.status != "open":
        raise Refusal("tournament_not_open", "This tournament has started.")
    if len(tournament.active) < 2:
        raise Refusal("too_few_players", "A tournament needs two players to start.")
    return [_started(tournament)]


def cancel(tournament: Tournament, command: Cancel) -> list[Event]:
    _require_organiser(tournament, command.player, "cancel")
    if tournament.cancelled:
        return []
    require_running(tournament)
    return [ev.TournamentCancelled()]


def proceeds_at(tournament: Tournament) -> int | None:
    """When `Proceed` has something to do. None while it waits for games, and after the end."""
    if tournament.has_record:
        return None
    if tournament.is_over or tournament.round < tournament.paired:
        return tournament.updated_at
    if tournament.status == "open":
        return tournament.terms.starts_at or tournament.created_at + MAX_OPEN_MS
    return None if tournament.undecided else tournament.updated_at


def proceed(tournament: Tournament, command: Proceed) -> list[Event]:
    due_at = proceeds_at(tournament)
    if due_at is None or command.now < due_at:
        return []
    if tournament.is_over:
        return [_ended(tournament, tournament.end_reason or "cancelled")]
    if tournament.status == "open":
        return [_after_waiting(tournament)]
    if tournament.round < tournament.paired:
        return [ev.RoundStarted(tournament.paired)]
    if tournament.round == tournament.rounds:
        return [_ended(tournament, "completed")]
    if absent := _absent(tournament):
        return [ev.PlayerWithdrew(player, "absent") for player in absent]
    if tournament.terms.format == "round_robin":
        return _next_of_round_robin(tournament)
    return [_next_of_swiss(tournament)]


def _require_organiser(tournament: Tournament, player: str, act: str) -> None:
    if player != tournament.created.organiser:
        raise Refusal("forbidden", f"Only the organiser of this tournament can {act} it.")


def _after_waiting(tournament: Tournament) -> Event:
    if tournament.terms.starts_at is None:
        return _ended(tournament, "abandoned")
    if len(tournament.active) < 2:
        return _ended(tournament, "too_few_players")
    return _started(tournament)


def _started(tournament: Tournament) -> Event:
    """By default a Swiss has the fewest rounds that leave one player at most with all wins."""
    terms, players = tournament.terms, tournament.active
    if terms.format == "round_robin":
        return ev.TournamentStarted(len(round_robin(players)))
    return ev.TournamentStarted(terms.rounds or (len(players) - 1).bit_length())


def _absent(tournament: Tournament) -> list[str]:
    """A Swiss stops pairing those who stay away, so that others get a game."""
    if tournament.terms.format != "swiss":
        return []
    entrants = tournament.entrants
    return [each for each in tournament.active if entrants[each].absences >= ABSENCES_TO_WITHDRAW]


def _next_of_swiss(tournament: Tournament) -> Event:
    if len(tournament.active) < 2:
        return _ended(tournament, "too_few_players")
    if (tables := swiss_round(tournament)) is None:
        return _ended(tournament, "no_pairing")
    return _paired(tournament, tables)


def _next_of_round_robin(tournament: Tournament) -> list[Event]:
    """It runs to its last round whoever has left, so that all get the same walkovers."""
    order = shuffled(tournament.players, "order", tournament.created.seed, ())
    remaining = round_robin(order)[tournament.paired :]
    events: list[Event] = []
    for tables in remaining if tournament.terms.simultaneous else remaining[:1]:
        events.append(_paired(tournament, tables))
        tournament = evolve(tournament, events[-1])
    return events


def _paired(tournament: Tournament, tables: list[tuple[str, ...]]) -> Event:
    number = tournament.paired + 1
    return ev.RoundPaired(number, tuple([_table(tournament, number, each) for each in tables]))


def _table(tournament: Tournament, number: int, players: tuple[str, ...]) -> ev.Table:
    """A game's id comes from the secret seed, so nobody can know it, or take it, beforehand."""
    if len(players) == 1 or not all(map(tournament.is_active, players)):
        return ev.Table(players)
    label = f"game:{number}:{':'.join(players)}"
    digest = hmac.digest(tournament.created.seed, label.encode(), "sha256")
    return ev.Table(players, b32encode(digest[:10]).decode().lower())


def _ended(tournament: Tournament, reason: ev.EndReason) -> Event:
    return ev.TournamentEnded(reason, tuple(standings(tournament)), tournament.created.seed)
