"""Events, as lists, streams and records carry them."""

from typing import get_args

from marshmallow import Schema

from rommi.domain.game.events import EndReason

from .fields import (
    Named,
    Open,
    about,
    boolean,
    card,
    cards,
    integer,
    many,
    nested,
    sometimes,
    tag,
    text,
    time,
    wait,
    whole,
    word,
)
from .fixture import Fixture
from .games import DEAL_REASONS, DEAL_WINNER
from .lobby import Practice, SeatQuery
from .paging import cursor, limit, page_of
from .players import Player
from .rules import Rules

_ALL_OPEN = "In records and with `?seat=all`."


class StreamQuery(SeatQuery):
    after = whole(0, strict=False, load_default=0, metadata=about("Start after this `seq`."))


class EventQuery(StreamQuery):
    wait = wait("Hold an empty answer for up to this many seconds.")
    cursor = cursor("[0-9]{1,15}")
    limit = limit(1000)


class AnyEvent(Open):
    seq = integer("From 1, without gaps.")
    at = time()


class SeatEvent(AnyEvent):
    seat = integer()


class GameCreated(AnyEvent):
    """The first event of every game."""

    type = tag("game_created")
    game = text("The id of the game.")
    variant = text()
    rules = nested(Rules)
    rules_version = integer("The version of the rules that judges this game.")
    seats = many(text(), "Each is `open`, `bot:NAME` or `player:ID`.")
    commitment = text("The SHA-256 of the seed, in hex.")
    practice = boolean()
    creator = text(null=True)
    auto_start = boolean()
    listed = boolean()
    rematch_of = text(null=True)
    rated = sometimes(boolean("As the creator asked. From `rules_version` 2."))
    setup = sometimes(nested(Practice, _ALL_OPEN))
    tournament = sometimes(nested(Fixture, "Only in a tournament's game."))


class PlayerJoined(SeatEvent):
    """A player took a seat."""

    type = tag("player_joined")
    player = nested(Player)
    entropy = text(null=True)


class PlayerLeft(AnyEvent):
    """A player left before the start. If it is the creator, `game_ended` follows."""

    type = tag("player_left")
    seat = integer("Null for a creator who had no seat.", null=True)
    player = nested(Player)


class LaterEvent(AnyEvent):
    rules_version = integer("The first version of the rules that has this event.")


class InvitationDeclined(LaterEvent):
    """A player refused the seat that was kept for them. `game_ended` follows."""

    type = tag("invitation_declined")
    seat = integer()
    player = nested(Player)


class StartRequested(LaterEvent):
    """The creator asked for the game to start when its last seat is taken."""

    type = tag("start_requested")
    entropy = text(null=True)


class GameAborted(LaterEvent):
    """The game was aborted. `game_ended` follows."""

    type = tag("game_aborted")
    player = nested(Player, "Null for the server's operator.", null=True)


class GameStarted(AnyEvent):
    """The seats and the entropy are final."""

    type = tag("game_started")
    entropy = many(text(), "All that players added, in order.")


class DealStarted(AnyEvent):
    """The cards were shuffled and dealt."""

    type = tag("deal_started")
    deal = integer()
    dealer = integer()
    upcard = card()
    wild = sometimes(card("Indian Rummy: it is set aside, and the cards of its rank are wild."))
    out = sometimes(many(integer(), "Seats that are out of the game, and get no cards."))
    hand = sometimes(cards("Your own."))
    deck = sometimes(cards(f"The shuffled pack, top card first. {_ALL_OPEN}"))


class CardDrawn(SeatEvent):
    """A seat drew a card."""

    type = tag("card_drawn")
    source = word(["stock", "discard"])
    card = sometimes(card("From the stock, it is shown to the drawer alone."))
    cards = sometimes(
        cards("500 Rummy: several from the pile, the deepest first, which is `card`.")
    )


class StockTurned(AnyEvent):
    """The stock was empty, and the discard pile became the new one."""

    type = tag("stock_turned")
    reshuffled = boolean()
    stock = sometimes(cards(f"The new stock, top card first. {_ALL_OPEN}"))


class MeldLaid(SeatEvent):
    """A seat laid down a set or a run."""

    type = tag("meld_laid")
    meld = integer("The `id` of the new meld.")
    cards = cards()


class CardLaidOff(SeatEvent):
    """A seat added a card to a meld."""

    type = tag("card_laid_off")
    meld = integer()
    card = card()


class JokerSwapped(SeatEvent):
    """A seat took a joker from a meld into its hand."""

    type = tag("joker_swapped")
    meld = integer()
    card = card("The card that took the joker's place.")


class CardDiscarded(SeatEvent):
    """A seat discarded, which ends its turn."""

    type = tag("card_discarded")
    card = card()


class Knocked(SeatEvent):
    """Gin: a seat knocked or went gin."""

    type = tag("knocked")
    card = card("The discard.")
    melds = many(cards())


class Declared(LaterEvent):
    """Indian Rummy: a seat showed all its cards in melds, and wins the deal."""

    type = tag("declared")
    seat = integer()
    card = card("The discard.")
    melds = many(cards(), "A wild card has its own name, and stands in the place that it fills.")


class PlayerDropped(LaterEvent):
    """Indian Rummy: a seat left the deal."""

    type = tag("player_dropped")
    seat = integer()


class UpcardPassed(SeatEvent):
    """Gin: a seat declined the first upcard."""

    type = tag("upcard_passed")


class TurnTimedOut(SeatEvent):
    """The clock ran out. The server's moves for that seat follow."""

    type = tag("turn_timed_out")


class ClockRestarted(SeatEvent):
    """The API could not be reached during this turn, so the seat gets more time."""

    type = tag("clock_restarted")
    time_left_ms = sometimes(integer("From `at`. Without it, the whole time of a turn."))


class PlayerResigned(SeatEvent):
    """A seat resigned, or was resigned for its silence."""

    type = tag("player_resigned")


class LaidOff(Open):
    """Gin: a card that the defender lays off."""

    card = card()
    meld = integer("The knocker's meld that the card goes on.")


class Arrangement(Open):
    """One hand, as it was counted."""

    seat = integer()
    melds = many(cards())
    lay_offs = many(nested(LaidOff))
    unmatched = cards()
    deadwood = integer("The points in `unmatched`, or 0 for a seat that had dropped.")


class DealEnded(AnyEvent):
    """Play has stopped, and all hands are shown. `deal_scored` follows."""

    type = tag("deal_ended")
    deal = integer()
    reason = text(DEAL_REASONS)
    hands = many(cards(), "By seat.")
    arrangements = sometimes(
        many(nested(Arrangement), "In Gin, and after a declaration: how each hand was counted.")
    )


class DealScored(AnyEvent):
    """The points of a deal."""

    type = tag("deal_scored")
    deal = integer()
    winner = integer(DEAL_WINNER, null=True)
    points = integer("What the winner adds.")
    scores = many(integer(), "The totals, by seat. They may fall, or be negative.")


class GameEnded(AnyEvent):
    """The last event of every game."""

    type = tag("game_ended")
    winners = many(integer(), "Seats.")
    scores = many(integer(), "The totals, by seat, with any bonuses.")
    seed = text("What every shuffle came from, in hex. Its SHA-256 is the `commitment`.")
    reason = word(get_args(EndReason))


EVENT_SCHEMAS: dict[str, Schema] = {
    "game_created": GameCreated(),
    "player_joined": PlayerJoined(),
    "player_left": PlayerLeft(),
    "invitation_declined": InvitationDeclined(),
    "start_requested": StartRequested(),
    "game_aborted": GameAborted(),
    "game_started": GameStarted(),
    "deal_started": DealStarted(),
    "card_drawn": CardDrawn(),
    "stock_turned": StockTurned(),
    "meld_laid": MeldLaid(),
    "card_laid_off": CardLaidOff(),
    "joker_swapped": JokerSwapped(),
    "card_discarded": CardDiscarded(),
    "knocked": Knocked(),
    "declared": Declared(),
    "player_dropped": PlayerDropped(),
    "upcard_passed": UpcardPassed(),
    "turn_timed_out": TurnTimedOut(),
    "clock_restarted": ClockRestarted(),
    "player_resigned": PlayerResigned(),
    "deal_ended": DealEnded(),
    "deal_scored": DealScored(),
    "game_ended": GameEnded(),
}

EventList = page_of("EventList", Named("Event"), "Events, oldest first.")
