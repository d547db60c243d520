"""Checking a tournament's record: first by itself, and then against the records of its games."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..game import Game, Json, Refusal, create
from ..game.events import Entry, Event
from ..game.shuffle import commitment_to
from ..game.times import format_time
from ..tournament import Tournament, decide, event_view, replay
from ..tournament import create as create_tournament
from ..tournament.events import GameDecided, TournamentCreated, TournamentEnded
from ..tournament.results import game_for, result_of
from . import claim as read
from .claim import Claim
from .comparison import difference, shown
from .errors import Fault
from .public_keys import Keys, check_signature
from .record import make_record
from .tournament_causes import cause_of, creation
from .verification import require_known_rules

FIELDS = ("format", "tournament", "events", "signature")


@dataclass(frozen=True)
class TournamentReport:
    tournament: str
    events: int
    fault: Fault | None
    state: Tournament | None  # After the last event that holds.
    signed_by: str | None
    games: int  # How many results were worked out from a game's record.
    missing_games: tuple[str, ...]  # Their results were taken on trust.

    @property
    def ok(self) -> bool:
        return self.fault is None

    @property
    def finished(self) -> bool:
        return self.state is not None and self.state.has_record

    def as_json(self) -> Json:
        return {
            "tournament": self.tournament,
            "ok": self.ok,
            "seq": self.fault and self.fault.seq,
            "reason": self.fault and self.fault.reason,
            "events": self.events,
            "signed_by": self.signed_by,
            "games": self.games,
            "missing_games": list(self.missing_games),
        }


def verify_tournament(
    record: Json, games: Mapping[str, Game], keys: Keys | None = None
) -> TournamentReport:
    """`games` has, by their ids, the last states of games whose records have been verified."""
    require_known_rules(record["events"])
    referee, fault, signed_by = _Referee(record["events"], games), None, None
    try:
        referee.run()
        _check_outline(record, referee.log[0].event)
    except Fault as found:
        fault = found
    try:
        signed_by = None if keys is None else check_signature(record, keys, sound=not fault)
    except Fault as found:
        fault = fault or found
    return referee.report(record["tournament"], fault, signed_by)


def check_tournament_log(
    entries: Sequence[Entry], games: Mapping[str, Game], keys: Keys
) -> TournamentReport:
    """Check a stored log as its record would be. It need not have ended, but needs its games."""
    created = entries[0].event
    assert isinstance(created, TournamentCreated)
    referee = _Referee([*map(event_view, entries)], games, created.seed)
    fault = signed_by = None
    try:
        referee.run(to_the_end=False)
        for seq, _, event in entries:
            if isinstance(event, GameDecided) and event.game not in games:
                raise Fault(seq, f"Its game {event.game} is missing, unfinished or damaged.")
            if isinstance(event, TournamentEnded):
                signed_by = check_signature(make_record(entries[:seq]), keys, sound=True)
    except Fault as found:
        fault = found
    return referee.report(created.tournament, fault, signed_by)


class _Referee:
    """Runs a tournament again under `create` and `decide`, and compares each event."""

    def __init__(self, events: Sequence[Any], games: Mapping[str, Game], seed: bytes = b"") -> None:
        self._events, self._games = events, games
        self._seeds = [seed] if seed else [*_seeds_in(events)]
        self.log: list[Entry] = []
        self.state: Tournament | None = None

    def run(self, *, to_the_end: bool = True) -> None:
        while len(self.log) < len(self._events) or (to_the_end and not self._has_ended()):
            claim = self._next_claim()
            at = claim.read("at", read.time)
            if self.state and at < self.state.updated_at:
                raise claim.fault(f"Its time, {format_time(at)}, is before the last one.")
            for event in self._events_for(claim, at):
                self._accept(event, self._next_claim(), at)

    def report(self, name: str, fault: Fault | None, signed_by: str | None) -> TournamentReport:
        decided = [event.game for *_, event in self.log if isinstance(event, GameDecided)]
        missing = tuple([game for game in decided if game not in self._games])
        facts = fault, self.state, signed_by, len(decided) - len(missing), missing
        return TournamentReport(name, len(self._events), *facts)

    def _has_ended(self) -> bool:
        return self.state is not None and self.state.has_record

    def _events_for(self, claim: Claim, at: int) -> list[Event]:
        try:
            if self.state is None:
                return create_tournament(creation(claim, self._seed(claim)), at)
            if events := decide(self.state, cause_of(claim, self.state, at)):
                return events
        except Refusal as refusal:
            raise claim.fault(f'The rules answer {refusal.code}, "{refusal}"') from None
        raise claim.fault(f"Nothing in the rules leads to {shown(claim.type)} at this point.")

    def _seed(self, first: Claim) -> bytes:
        for seed in self._seeds:
            if commitment_to(seed) == first.fields.get("commitment"):
                return seed
        raise first.fault("No tournament_ended has the seed whose SHA-256 is its commitment.")

    def _next_claim(self) -> Claim:
        if len(self.log) == len(self._events):
            raise Fault(len(self.log) + 1, "It is missing: the events stop before the end.")
        return Claim.at_place(len(self.log) + 1, self._events[len(self.log)])

    def _accept(self, event: Event, claim: Claim, at: int) -> None:
        entry = Entry(claim.seq, at, event)
        if claim.type != event.type:
            raise claim.fault(f"The rules call for {event.type} here, not {shown(claim.type)}.")
        if differs := difference(event_view(entry), claim.fields):
            raise claim.fault(f"In this {event.type}, {differs}.")
        if self.state and isinstance(event, GameDecided) and event.game in self._games:
            _check_game(self.state, self._games[event.game], event, claim)
        self.state = replay([entry], self.state)
        self.log.append(entry)


def _check_game(tournament: Tournament, game: Game, decided: GameDecided, claim: Claim) -> None:
    pairing = tournament.pairings[tournament.places[game.id]]
    if game.created != create(game_for(tournament, pairing, game.created.seed))[0]:
        raise claim.fault(f"Game {game.id} has other players, rules or terms than its pairing.")
    if (result := result_of(pairing, game)) != decided.result:
        given = f"{result.reason}, with the points {list(result.points)}"
        raise claim.fault(f"The record of game {game.id} gives {given} and margin {result.margin}.")


def _check_outline(record: Json, created: Any) -> None:
    if created.tournament != record["tournament"]:
        theirs, ours = shown(created.tournament), shown(record["tournament"])
        raise Fault(1, f"It creates {theirs}, but the record is said to be of {ours}.")
    if extra := record.keys() - FIELDS:
        raise Fault(None, f"The field {shown(min(extra))} does not belong in a record.")


def _seeds_in(events: Sequence[Any]) -> Iterator[bytes]:
    for event in events:
        with suppress(ValueError):
            yield read.bytes_in_hex(read.json_object(event).get("seed"))
