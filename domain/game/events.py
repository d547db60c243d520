"""What can happen in a game. A game's log is a list of these events."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from .cards import Card, Cards
from .deadwood import Arrangement
from .moves import Source
from .versions import RULES_VERSION

if TYPE_CHECKING:
    from .variants import Variant

EndReason = Literal[
    "target_reached", "deals_played", "resigned", "abandoned", "cancelled", "aborted"
]
UNPLAYED_ENDS = ("abandoned", "cancelled", "aborted")


@dataclass(frozen=True)
class Player:
    """A stored log has only a `commitment` to the name. A record adds the name and its `salt`."""

    id: str
    name: str
    commitment: bytes | None = field(default=None, compare=False)
    salt: bytes | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Setup:
    """What a practice game fixes in advance."""

    dealer: int | None = None
    decks: tuple[Cards, ...] = ()
    seed: str | None = None


@dataclass(frozen=True)
class Fixture:
    """What makes a game a tournament's."""

    tournament: str
    round: int
    join_seconds: int  # From the game's creation.


@dataclass(frozen=True)
class Signature:
    key_id: str
    value: bytes


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]
    since: ClassVar[int] = 1  # The first `rules_version` that has this event.


class Entry(NamedTuple):
    """An event at its place in the log. Like every time here, `at` is milliseconds since 1970."""

    seq: int
    at: int
    event: Event


@dataclass(frozen=True)
class GameCreated(Event):
    type = "game_created"
    game: str
    variant: "Variant"
    seats: tuple[str, ...]  # Each is `open`, `bot:NAME` or `player:ID`.
    seed: bytes
    creator: str | None = None
    setup: Setup | None = None
    auto_start: bool = True
    listed: bool = True
    rematch_of: str | None = None
    rules_version: int = RULES_VERSION
    rated: bool = True
    fixture: Fixture | None = None


@dataclass(frozen=True)
class PlayerJoined(Event):
    type = "player_joined"
    seat: int
    player: Player
    entropy: str | None = None


@dataclass(frozen=True)
class PlayerLeft(Event):
    type = "player_left"
    seat: int | None  # A creator may have no seat.
    player: Player


@dataclass(frozen=True)
class InvitationDeclined(Event):
    type, since = "invitation_declined", 2
    seat: int
    player: Player


@dataclass(frozen=True)
class StartRequested(Event):
    type, since = "start_requested", 2
    entropy: str | None = None


@dataclass(frozen=True)
class GameStarted(Event):
    type = "game_started"
    entropy: tuple[str, ...]


@dataclass(frozen=True)
class DealStarted(Event):
    type = "deal_started"
    deal: int
    dealer: int
    deck: Cards
    seats: int
    hand_size: int
    out: tuple[int, ...] = ()  # Seats that are out of the game, and get no cards.
    shows_wild_card: bool = False

    @property
    def order(self) -> tuple[int, ...]:
        """The seats that get cards, from the dealer's left."""
        seats = ((self.dealer + step) % self.seats for step in range(1, self.seats + 1))
        return tuple([seat for seat in seats if seat not in self.out])

    @property
    def dealt(self) -> int:
        """How many cards go into hands."""
        return (self.seats - len(self.out)) * self.hand_size

    def hand(self, seat: int) -> Cards:
        if seat in self.out:
            return ()
        order = self.order
        return tuple(sorted(self.deck[order.index(seat) : self.dealt : len(order)]))

    @property
    def upcard(self) -> Card:
        return self.deck[self.dealt]

    @property
    def wild(self) -> Card | None:
        return self.deck[self.dealt + 1] if self.shows_wild_card else None

    @property
    def stock(self) -> Cards:
        return self.deck[self.dealt + 1 + self.shows_wild_card :]


@dataclass(frozen=True)
class CardDrawn(Event):
    type = "card_drawn"
    seat: int
    source: Source
    card: Card


@dataclass(frozen=True)
class PileTaken(CardDrawn):
    """A draw of several cards from the pile. Its `card` is the deepest."""

    above: Cards


@dataclass(frozen=True)
class StockTurned(Event):
    type = "stock_turned"
    reshuffled: bool
    stock: Cards


@dataclass(frozen=True)
class MeldLaid(Event):
    type = "meld_laid"
    seat: int
    meld: int
    cards: Cards


@dataclass(frozen=True)
class CardLaidOff(Event):
    type = "card_laid_off"
    seat: int
    meld: int
    card: Card


@dataclass(frozen=True)
class JokerSwapped(Event):
    type = "joker_swapped"
    seat: int
    meld: int
    card: Card


@dataclass(frozen=True)
class CardDiscarded(Event):
    type = "card_discarded"
    seat: int
    card: Card


@dataclass(frozen=True)
class Knocked(Event):
    type = "knocked"
    seat: int
    card: Card
    melds: tuple[Cards, ...]


@dataclass(frozen=True)
class Declared(Event):
    type, since = "declared", 3
    seat: int
    card: Card
    melds: tuple[Cards, ...]


@dataclass(frozen=True)
class PlayerDropped(Event):
    type, since = "player_dropped", 3
    seat: int


@dataclass(frozen=True)
class UpcardPassed(Event):
    type = "upcard_passed"
    seat: int


@dataclass(frozen=True)
class TurnTimedOut(Event):
    type = "turn_timed_out"
    seat: int


@dataclass(frozen=True)
class ClockRestarted(Event):
    type = "clock_restarted"
    seat: int
    time_left_ms: int | None = None  # None under `rules_version` 1, which gives the whole time.


@dataclass(frozen=True)
class PlayerResigned(Event):
    type = "player_resigned"
    seat: int


@dataclass(frozen=True)
class GameAborted(Event):
    type, since = "game_aborted", 2
    player: Player | None  # None for the server's operator.


@dataclass(frozen=True)
class DealEnded(Event):
    type = "deal_ended"
    deal: int
    reason: str
    hands: tuple[Cards, ...]
    arrangements: tuple[Arrangement, ...] = ()  # By seat, where the variant counts that way.


@dataclass(frozen=True)
class DealScored(Event):
    type = "deal_scored"
    deal: int
    winner: int | None
    points: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class GameEnded(Event):
    type = "game_ended"
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    seed: bytes
    reason: EndReason
    signature: Signature | None = None  # Of the record; the write path adds it.
