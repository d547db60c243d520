"""Plays a game again under `create` and `decide`, and compares each event with the record's."""

from collections.abc import Sequence
from typing import Any

from ..game import Game, Json, Refusal, begin, create, decide, event_view, evolve
from ..game.clock import timeout_at
from ..game.commands import CheckClock, Command, Play
from ..game.events import DealStarted, Entry, Event, GameCreated, StockTurned
from ..game.times import format_time
from . import claim as read
from .causes import cause_of, creation
from .claim import Claim
from .comparison import difference, shown
from .errors import Fault


class Referee:
    """After `run`, whether or not it found a fault, `log` and `game` are what has been proved."""

    def __init__(self, events: Sequence[Any], seed: bytes) -> None:
        self.events = events
        self.seed = seed
        self.log: list[Entry] = []
        self.game: Game | None = None

    def run(self, *, to_the_end: bool = True) -> None:
        """Raise the first `Fault`. A game that is still going may stop between two commands."""
        while not self.log or len(self.log) < len(self.events):
            self._check_command()
        if to_the_end and self.game and self.game.status != "finished":
            raise self._missing("game_ended")

    def _check_command(self) -> None:
        claim = self._next_claim("game_created")
        at = claim.read("at", read.time)
        if self.game and self.game.status == "finished":
            raise claim.fault(f"Nothing follows game_ended, which is seq {len(self.log)}.")
        if self.game and at < self.game.updated_at:
            before = format_time(self.game.updated_at)
            raise claim.fault(f"Its time, {format_time(at)}, is before the last one, {before}.")
        events = self._create(claim) if self.game is None else _decide(self.game, claim, at)
        self._accept(events[0], claim, at)
        for event in events[1:]:
            self._accept(event, self._next_claim(event.type), at)

    def _create(self, claim: Claim) -> list[Event]:
        following = self.events[1] if len(self.events) > 1 else None
        try:
            return create(creation(claim, following, self.seed))
        except Refusal as refusal:
            raise claim.fault(f"No such game can be created. {refusal}") from None

    def _next_claim(self, due: str) -> Claim:
        if len(self.log) == len(self.events):
            raise self._missing(due)
        return Claim.at_place(len(self.log) + 1, self.events[len(self.log)])

    def _missing(self, due: str) -> Fault:
        return Fault(len(self.log) + 1, f"It is missing: the events stop before {due}.")

    def _accept(self, event: Event, claim: Claim, at: int) -> None:
        if claim.type != event.type:
            raise claim.fault(f"The rules call for {event.type} here, not {shown(claim.type)}.")
        entry = Entry(claim.seq, at, self._expected_event(event, claim))
        if differs := difference(self._expected_view(entry, claim), claim.fields):
            raise claim.fault(f"In this {event.type}, {differs}.{_hint(event, differs)}")
        if isinstance(entry.event, GameCreated):
            self.game = begin(entry.event, at)
        elif self.game:
            self.game = evolve(self.game, entry.event, at)
        self.log.append(entry)

    def _expected_event(self, event: Event, claim: Claim) -> Event:
        return event

    def _expected_view(self, entry: Entry, claim: Claim) -> Json:
        return event_view(entry, "all")


def _decide(game: Game, claim: Claim, at: int) -> list[Event]:
    command = cause_of(claim, game, at)
    try:
        events = decide(game, command)
    except Refusal as refusal:
        answer = f'the rules answer {refusal.code}, "{refusal}"'
        raise claim.fault(f"{_what_is_refused(command, claim)}: {answer}") from None
    if not events and not isinstance(command, CheckClock):
        raise claim.fault(f"Nothing in the rules leads to {shown(claim.type)} at this point.")
    if not events:
        limit = timeout_at(game)
        why = f"the time is not up until {format_time(limit)}" if limit else "no clock is running"
        raise claim.fault(f"There can be no {claim.type} at {format_time(at)}: {why}.")
    return events


def _what_is_refused(command: Command, claim: Claim) -> str:
    if isinstance(command, Play):
        return f"Seat {command.seat} cannot play `{command.move}`"
    return f"There can be no {claim.type} here"


def _hint(event: Event, differs: str) -> str:
    if isinstance(event, DealStarted | StockTurned) and differs.startswith(
        ("deck", "dealer", "upcard", "wild", "stock")
    ):
        return " The cards or the dealer are not those that this game had to get."
    return ""
