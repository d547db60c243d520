"""Setting a tournament up, entering it and withdrawing."""

import hmac
import unicodedata

from ..game.events import Event
from ..game.refusal import Refusal, invalid
from ..game.seating import check_seat_count
from ..game.state import DAY, SECOND
from .commands import CreateTournament, Enter, Withdraw
from .events import PlayerEntered, PlayerWithdrew, Terms, TournamentCreated
from .state import Entrant, Tournament

MAX_SWISS_FIELD, MAX_ROUND_ROBIN_FIELD, MAX_SIMULTANEOUS_FIELD = 256, 64, 32
MAX_ROUNDS = 20
MAX_JOIN_SECONDS = 60 * DAY // SECOND
MAX_NOTICE_MS = 366 * DAY
MAX_ENTRIES_BY_ONE_PLAYER = 5
MAX_ENTRIES = 1024


def create(command: CreateTournament, now: int) -> list[Event]:
    _check_terms(command.terms, now)
    code, seed = command.entry_code, command.seed
    if code is not None and not code.strip():
        raise invalid("entry_code", "Must not be blank. For no code, leave it out.")
    code_hash = None if code is None else _hash_of(code, seed)
    return [
        TournamentCreated(
            command.tournament,
            command.organiser,
            command.terms,
            seed,
            code_hash,
            command.rules_version,
        )
    ]


def largest_field(terms: Terms) -> int:
    if terms.format == "swiss":
        return MAX_SWISS_FIELD
    return MAX_SIMULTANEOUS_FIELD if terms.simultaneous else MAX_ROUND_ROBIN_FIELD


def enter(tournament: Tournament, command: Enter) -> list[Event]:
    player, terms = command.player, tournament.terms
    require_running(tournament)
    if tournament.is_active(player):
        return []
    is_new = player not in tournament.players
    if tournament.paired == tournament.rounds:
        raise Refusal("tournament_not_open", "The last round of this tournament has been paired.")
    if is_new and tournament.status == "active" and terms.format == "round_robin":
        raise Refusal("tournament_not_open", "A round robin takes nobody new once it has started.")
    if command.program and not terms.programs:
        raise Refusal("forbidden", "This tournament is for people, and you are a program.")
    if is_new and len(tournament.players) >= (most := largest_field(terms)):
        raise Refusal("tournament_full", f"This tournament is full: it takes {most} players.")
    _require_few_entries(tournament, player)
    _require_code(tournament.created, command.entry_code)
    return [PlayerEntered(player)]


def withdraw(tournament: Tournament, command: Withdraw) -> list[Event]:
    if command.player not in tournament.entrants:
        raise Refusal("not_entered", "You have not entered this tournament.")
    if not tournament.is_active(command.player):
        return []
    require_running(tournament)
    return [PlayerWithdrew(command.player, command.reason)]


def require_running(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("tournament_not_open", "This tournament is over.")


def _check_terms(terms: Terms, now: int) -> None:
    check_seat_count(terms.variant, 2)
    if terms.rounds is not None and terms.format != "swiss":
        raise invalid("rounds", "Only a Swiss has a number of rounds to choose.")
    if terms.rounds is not None and not 1 <= terms.rounds <= MAX_ROUNDS:
        raise invalid("rounds", f"Must be from 1 to {MAX_ROUNDS}.")
    if terms.simultaneous and terms.format != "round_robin":
        raise invalid("simultaneous", "Only a round robin can open all its games at once.")
    if not 1 <= terms.join_seconds <= MAX_JOIN_SECONDS:
        raise invalid("join_seconds", f"Must be from 1 to {MAX_JOIN_SECONDS}, which is 60 days.")
    if terms.starts_at is not None and not now < terms.starts_at <= now + MAX_NOTICE_MS:
        raise invalid("starts_at", "Must be in the future, and within a year.")


def _require_few_entries(tournament: Tournament, player: str) -> None:
    if tournament.entrants.get(player, Entrant()).entries >= MAX_ENTRIES_BY_ONE_PLAYER:
        detail = f"You have left this tournament {MAX_ENTRIES_BY_ONE_PLAYER} times."
        raise Refusal("too_many_joins", detail)
    if tournament.entries >= MAX_ENTRIES:
        raise Refusal("too_many_joins", "Too many players have entered this tournament and left.")


def _require_code(created: TournamentCreated, code: str | None) -> None:
    if created.code_hash is None:
        return
    if code is None:
        raise Refusal("entry_code_needed", "Send the `entry_code` that the organiser gave out.")
    if not hmac.compare_digest(_hash_of(code, created.seed), created.code_hash):
        raise Refusal("entry_code_needed", "That is not this tournament's entry code.")


def _hash_of(code: str, seed: bytes) -> bytes:
    """People pass a code on by word of mouth, so its letter case does not count."""
    plain = unicodedata.normalize("NFKC", code).strip().casefold()
    return hmac.digest(seed, f"code:{plain}".encode(errors="replace"), "sha256")
