"""A game in one process, under the same `decide` and `evolve` as on the server."""

import operator
import random
import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from ..game import (
    Game,
    Json,
    Move,
    Refusal,
    Viewer,
    create,
    decide,
    event_view,
    evolve,
    game_view,
    legal_moves,
    parse_move,
    replay,
    variant_named,
)
from ..game.cards import Cards, parse_card
from ..game.commands import Command, Conclude, CreateGame, Join
from ..game.events import DealEnded, DealStarted, Entry, Event, Player, Setup, StockTurned
from ..game.play import make_move
from ..game.refusal import quoted
from ..game.seating import check_seat_count
from ..game.shuffle import commitment_to
from ..game.state import replace
from .redeal import redeals, redealt
from .text import describe, standing

MoveLike = Move | Mapping[str, Any] | str
"""A move, its JSON body, or its text."""

Value = TypeVar("Value")

_new_entry = tuple.__new__  # Quicker than `Entry(...)`, and it runs on every move.


class Table:
    """A game to play by method calls. Deals are scored and dealt as soon as they end.

    The same `seed` gives the same cards. `dealer` and `decks` fix the first dealer and the
    packs of the first deals, top card first.
    """

    state: Game
    log: list[Entry]
    _past: dict[int | None, tuple[Entry, ...]]  # A cache for `redeal`: earlier deals, by seat.

    def __init__(
        self,
        variant: str = "rummy",
        seats: int = 2,
        rules: Mapping[str, Any] | None = None,
        seed: int | str | None = None,
        *,
        dealer: int | None = None,
        decks: Iterable[str | Iterable[str]] = (),
    ) -> None:
        name = variant.lower() if isinstance(variant, str) else variant
        played, seats = variant_named(name, _with_ints(rules)), _int(seats)
        check_seat_count(played, seats)
        setup = Setup(_int(dealer), tuple(map(_deck, decks)), None if seed is None else str(seed))
        command = CreateGame(
            game="table",
            variant=played,
            seats=("open",) * seats,
            seed=secrets.token_bytes(32),
            setup=None if setup == Setup() else setup,
        )
        self.log = [Entry(seq, 0, event) for seq, event in enumerate(create(command), 1)]
        self.state, self._past = replay(self.log), {}
        for seat in range(seats):
            self._run(Join(Player(f"seat{seat}", f"Seat {seat}")))

    @classmethod
    def from_record(cls, record: Json | str | PathLike[str], at: int | None = None) -> Self:
        """The game of a record or a record file, verified, at its end or `at` a `seq`."""
        from ..audit import entries_of, read_records  # Late, as it loads cryptography.

        if isinstance(record, str | PathLike):
            with Path(record).expanduser().open("rb") as file:
                record, *others = islice(read_records(file), 2)
            if others:
                raise ValueError(f"{file.name} has several records. Pass one of them as a dict.")
        return cls._from_log(entries_of(record), at)

    @property
    def finished(self) -> bool:
        return self.state.status == "finished"

    @property
    def turn(self) -> int | None:
        return self.state.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return self.state.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.state.winners

    @property
    def version(self) -> int:
        """The `seq` of the last event."""
        return self.state.version

    def hand(self, seat: int) -> Cards:
        seat = self._seat(seat)
        return self.state.deal.hands[seat] if self.state.deal else ()

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.state)

    def play(self, move: MoveLike, seat: int | None = None) -> None:
        """Make a move for the seat in turn, or raise `Refusal` and change nothing."""
        if not isinstance(move, Move):
            move = parse_move(_with_ints(move))
        if seat is not None:
            seat = self._seat(seat)
        self._record(make_move(self.state, move, seat))

    def view(self, seat: Viewer = None) -> Json:
        """The game as the API would show it to a seat, to a spectator, or with `all` cards open."""
        return game_view(self.state, self._seat(seat, None, "all"), stand_in=True)

    def events(self, seat: Viewer = None, after: int | None = None) -> list[Json]:
        """The events of the current deal, or all after a `seq`, as that viewer may see them."""
        seat = self._seat(seat, None, "all")
        if after is None:
            after = self.state.deal.first_seq - 1 if self.state.deal else 0
        return [event_view(entry, seat) for entry in self.log[max(_int(after), 0) :]]

    def text(self, seat: Viewer = None) -> str:
        """What a viewer sees, for a person to read."""
        return describe(self.view(seat))

    def record(self) -> Json:
        """The record of a finished game, as `from_record` and `rommi verify` read it."""
        from ..audit import make_record  # Late, as it loads cryptography.

        return make_record(self.log)

    def copy(self) -> Self:
        return self._made(self.state, self.log.copy(), self._past)

    def at(self, seq: int) -> Self:
        """The table as it was after that event, or after the rest of the move that it is in."""
        return self._from_log(self.log, seq)

    def redeal(self, seat: int | None, seed: int | str | None = None) -> Self:
        """A copy that looks the same to a seat, with all that it has not seen dealt again."""
        seat = self._seat(seat, None)
        if self.finished:
            raise Refusal("game_not_active", "This game is over: there is nothing to redeal.")
        rng, game = random.Random(_int(seed)), self.state
        start = game.current_deal.first_seq - 1
        setup = game.created.setup and Setup()
        created = replace(game.created, seed=rng.randbytes(32), setup=setup)
        for entries in redeals(self.log[start:], seat, rng, game):
            deal = replay(entries, replace(game, version=start)).current_deal
            if not game.variant.duty(deal) or game.variant.legal_moves(deal):
                break
        state = replace(game, created=created, commitment=commitment_to(created.seed), deal=deal)
        log = [self.log[0]._replace(event=created), *self._past_seen_by(seat, start), *entries]
        return self._made(state, log, {})

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __str__(self) -> str:
        return self.text("all")

    def __repr__(self) -> str:
        scores = "-".join(map(str, self.scores))
        return f"<Table {self.state.variant.name}, {standing(self.view())}, scores {scores}>"

    @classmethod
    def _made(cls, state: Game, log: list[Entry], past: dict[int | None, Any]) -> Self:
        table = object.__new__(cls)
        table.state, table.log, table._past = state, log, past.copy()
        return table

    @classmethod
    def _from_log(cls, log: Sequence[Entry], seq: int | None) -> Self:
        seq = _int(seq)
        if seq is not None and (type(seq) is not int or not 1 <= seq <= len(log)):
            raise ValueError(f"There is no seq {quoted(seq)}: this game has 1 to {len(log)}.")
        game = replay(log[:seq])
        for last, following in pairwise(log[game.version - 1 :]):
            if _awaits_a_move(game, last.event, following.event):
                break
            game = replay([following], game)
        return cls._made(game, list(log[: game.version]), {})

    def _run(self, command: Command) -> None:
        self._record(decide(self.state, command))

    def _record(self, events: list[Event]) -> None:
        state = self.state
        at = state.updated_at  # No time passes at this table.
        for event in events:
            state = evolve(state, event, at)
            self.log.append(_new_entry(Entry, (state.version, at, event)))
        self.state = state
        if state.deal is not None and state.deal.phase == "scoring":
            self._run(Conclude())

    def _past_seen_by(self, seat: int | None, end: int) -> tuple[Entry, ...]:
        """The log from its second entry up to `end`, with what the seat never saw dealt again."""
        past = self._past.get(seat, ())
        rest = self.log[len(past) + 1 : end]
        starts = [index for index, entry in enumerate(rest) if isinstance(entry.event, DealStarted)]
        for start, stop in pairwise([0, *starts, len(rest)]):
            past += tuple(redealt(rest[start:stop], seat, random.Random(0)))
        self._past[seat] = past
        return past

    def _seat(self, seat: Value, *also: object) -> Value:
        seat, last = _int(seat), len(self.state.seats) - 1
        if not (seat in range(last + 1) if type(seat) is int else seat in also):
            allowed = " or ".join([f"0 to {last}", *map(repr, also)])
            raise ValueError(f"There is no seat {quoted(seat)} at this table. Use {allowed}.")
        return seat


def _int(value: Value) -> Value:
    """An integer of another type, such as NumPy's, as an `int`. Any other value stays as it is."""
    if not isinstance(value, int) and isinstance(value, Integral):
        return cast(Value, operator.index(value))
    return value


def _with_ints(value: Value) -> Value:
    if isinstance(value, Mapping):
        return cast(Value, {name: _int(item) for name, item in value.items()})
    return value


def _deck(cards: str | Iterable[str]) -> Cards:
    return tuple(map(parse_card, cards.split() if isinstance(cards, str) else map(str, cards)))


def _awaits_a_move(game: Game, last: Event, following: Event) -> bool:
    """Whether `last` ends a move, so that `following` starts the next."""
    if game.turn is None or isinstance(last, StockTurned):
        return False
    return not isinstance(following, DealEnded) or game.facing_empty_stock
