"""A game at one point of its log. Nothing here changes: `evolve` makes the next state."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from .cards import Card, Cards
from .events import UNPLAYED_ENDS, DealEnded, EndReason, GameCreated, Player

if TYPE_CHECKING:
    from dataclasses import replace as replace

    from .variants import Variant
else:

    def replace(state, /, **changes):
        """A faster `dataclasses.replace` that skips `__init__`, which took most of a move."""
        changed = _new(type(state))
        _set(changed, "__dict__", {**state.__dict__, **changes})
        return changed


_new, _set = object.__new__, object.__setattr__

Status = Literal["open", "active", "finished"]
Phase = Literal["upcard", "draw", "play", "scoring", "over"]
NOBODY_MOVES: frozenset[Phase] = frozenset({"scoring", "over"})

SECOND = 1000
DAY = 24 * 60 * 60 * SECOND
MAX_TURN_MS = 30 * DAY  # With no clock.
MISSED_TURNS_TO_RESIGN = 3


@dataclass(frozen=True)
class Seat:
    player: Player | None = None
    bot: str | None = None
    reserved_for: str | None = None
    score: int = 0
    deals_won: int = 0
    resigned: bool = False
    turns_missed: int = 0  # In a row.
    has_moved: bool = False  # Its player has made a move of their own.
    forfeited: bool = False  # The clock resigned it.
    resigned_early: bool = False  # Before the first deal was scored.
    aborted: bool = False  # Its player aborted a dealt game, in which nobody else was overdue.
    declined: bool = False
    out_after: int | None = None  # The deal whose score put it out of the game.

    @property
    def taken(self) -> bool:
        return self.player is not None or self.bot is not None

    @property
    def can_win(self) -> bool:
        return not self.resigned and self.out_after is None

    @property
    def person(self) -> Player | None:
        """The player who moves for this seat, unless the server does or it is out."""
        return self.player if self.can_win else None

    @property
    def left_early(self) -> bool:
        """Whether its player gave up in the first deal, or let the clock run and never moved."""
        never_came = not self.has_moved and (self.forfeited or self.turns_missed > 0)
        return self.resigned_early or self.aborted or never_came


@dataclass(frozen=True)
class Meld:
    seat: int
    cards: Cards


class Placement(NamedTuple):
    """Cards that a seat melded or laid off, and their meld just after that."""

    seat: int
    cards: Cards
    meld: Cards


@dataclass(frozen=True)
class Result:
    deal: int
    winner: int | None
    points: int
    reason: str
    added: tuple[int, ...] = ()  # To each seat's total.


@dataclass(frozen=True)
class Deal:
    number: int
    first_seq: int
    dealer: int
    upcard: Card
    hands: tuple[Cards, ...]  # Each in the order of a fresh pack.
    stock: Cards  # Top card first.
    discard: Cards  # Top card last.
    turn: int
    phase: Phase
    turn_started_at: int
    playing: tuple[int, ...]  # The seats that were dealt cards and have not dropped, in order.
    wild: Card | None = None
    melds: tuple[Meld, ...] = ()
    placements: tuple[Placement, ...] = ()
    drops: tuple[tuple[int, int], ...] = ()  # Each a seat, and the turns played before its drop.
    discards: int = 0
    passes: int = 0
    stock_turns: int = 0
    opened: frozenset[int] = frozenset()  # The seats that have put a card on the table.
    ending: DealEnded | None = None

    # About the turn in progress.
    taken: Card | None = None
    claimed: Card | None = None  # What the last move took from deep in the pile, or from a meld.
    melded: bool = False
    opened_earlier: bool = False
    timed_out: bool = False
    time_left: int | None = None  # From `turn_started_at`, if an outage restarted the clock.

    @property
    def hand(self) -> Cards:
        """The hand of the seat in turn."""
        return self.hands[self.turn]

    @property
    def turns(self) -> int:
        """How many have been played."""
        return self.discards + self.passes + len(self.drops)

    @property
    def next_seat(self) -> int:
        """The next seat clockwise that is playing."""
        playing = self.playing
        return playing[(playing.index(self.turn) + 1) % len(playing)]


@dataclass(frozen=True)
class Game:
    id: str
    variant: "Variant"
    created: GameCreated
    commitment: str
    seats: tuple[Seat, ...]
    created_at: int
    updated_at: int
    version: int = 1
    status: Status = "open"
    called_off: Literal["cancelled", "aborted"] | None = None  # A worker then ends the game.
    starts_when_full: bool = False
    departures: tuple[str, ...] = ()  # Until the start: a player's id for each time that they left.
    entropy: tuple[str, ...] = ()
    deal: Deal | None = None
    results: tuple[Result, ...] = ()  # The latest only, so that state does not grow.
    scored: bool = False  # Somebody has won points in a deal.
    winners: tuple[int, ...] = ()
    end_reason: EndReason | None = None

    @property
    def current_deal(self) -> Deal:
        assert self.deal is not None, "the game has not started"
        return self.deal

    @property
    def turn(self) -> int | None:
        """The seat that has to move, if any has."""
        deal = self.deal
        return None if deal is None or deal.phase in NOBODY_MOVES else deal.turn

    @property
    def facing_empty_stock(self) -> bool:
        """Whether the stock is gone and a draw is due, after a discard that left the deal open."""
        deal = self.current_deal
        hands = [deal.hands[seat] for seat in deal.playing]
        still_open = len(hands) > 1 and all(hands) and deal.discards < self.variant.max_turns
        return deal.phase == "draw" and not deal.stock and still_open

    @property
    def practice(self) -> bool:
        return self.created.setup is not None

    @property
    def was_unplayed(self) -> bool:
        return self.called_off is not None or self.end_reason in UNPLAYED_ENDS

    @property
    def is_bot_table(self) -> bool:
        return all(seat.bot for seat in self.seats)

    @property
    def is_deserted(self) -> bool:
        """Whether its last person has resigned or is out, and bots play on."""
        nobody = not any(seat.person for seat in self.seats)
        return nobody and self.deal is not None and 1 < len(self.contenders) < len(self.seats)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple([seat.score for seat in self.seats])

    @property
    def contenders(self) -> list[int]:
        """The seats that can still win."""
        return [number for number, seat in enumerate(self.seats) if seat.can_win]

    def advanced(self, deal: Deal | None, at: int) -> "Game":
        """The game one event later. This inlines `replace`, because it runs for every event."""
        fields = {**self.__dict__}
        fields["deal"], fields["version"], fields["updated_at"] = deal, self.version + 1, at
        _set(game := _new(Game), "__dict__", fields)
        return game

    def has_seat_for(self, player_id: str | None) -> bool:
        """Whether the game is open, with a seat for anybody or one kept for this player."""
        free = (seat.reserved_for for seat in self.seats if not seat.taken)
        return self.status == "open" and not self.called_off and bool({None, player_id} & {*free})

    def invites(self, player_id: str | None) -> bool:
        """Whether a seat is kept for this player, and they can still take it."""
        kept = {seat.reserved_for for seat in self.seats if not seat.taken} - {None}
        return self.status == "open" and not self.called_off and player_id in kept

    def seat_of(self, player_id: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player is not None and seat.player.id == player_id:
                return number
        return None
