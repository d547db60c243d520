"""A game as a viewer sees it."""

from typing import get_args

from marshmallow import fields

from rommi.domain.game.events import EndReason
from rommi.domain.game.state import Phase, Status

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
    text,
    time,
    word,
)
from .fixture import Fixture
from .paging import page_of
from .players import Player
from .rules import WINS, Rules

DEAL_REASONS = (
    "`went_out` or `blocked`; in Gin also `knock`, `gin` or `undercut`, in 500 Rummy "
    "`stock_empty`, and in Indian Rummy `declared` or `dropped`."
)
DEAL_WINNER = "The seat that went out, declared or was left, or won at Gin. Null if none did."


class Seat(Open):
    """A place at the table. It is empty while `player` and `bot` are both null."""

    seat = integer("From 0, clockwise.")
    player = nested(Player, null=True)
    bot = text("The name of a built-in bot.", null=True)
    reserved_for = text("The id of the player for whom this empty seat is kept.", null=True)
    invitee = sometimes(nested(Player, "That player, while `reserved_for` is not null."))
    cards = integer("How many cards the seat holds.")
    score = integer()
    place = integer("From 1, and shared in a tie. Null until the game has a winner.", null=True)
    dropped = boolean("It has left this deal, and its turns are skipped.")
    out = boolean("Its score has put it out of the game, and it gets no more cards.")
    resigned = boolean()
    forfeited = boolean("It was the clock that resigned this seat.")
    missed_turns = integer("Timeouts in a row. The third resigns the seat.")
    declined = boolean("The player for whom the seat was kept has refused it.")


class Meld(Open):
    """A set or a run on the table."""

    id = integer("From 0 in each deal.")
    seat = integer("Who laid it.")
    kind = word(["set", "run"])
    cards = cards("A run from its low end; a set in suit order, jokers last.")


class ScoreLine(Open):
    """One term of a sum of points."""

    label = text("For people, such as `deadwood 8 - 2` or `undercut bonus`.")
    points = integer()


class Bonus(ScoreLine):
    """Points that a seat added at the end of the game."""

    seat = integer()


class SeatScore(Open):
    """What a deal adds to one seat's total."""

    points = integer()
    lines = many(nested(ScoreLine), "They add up to `points`.")


class Score(SeatScore):
    """How a deal's points come about. `points` and `lines` are the winner's."""

    winner = integer(DEAL_WINNER, null=True)
    seats = many(nested(SeatScore), "By seat.")
    hands = many(integer(), "By seat: the points in the cards that count against it.")
    values = fields.Dict(
        fields.String(),
        fields.Integer(),
        required=True,
        metadata=about("For each card that is left in a hand: its points there."),
    )
    reason = text("If nobody won the deal: why, as a sentence for people.", null=True)


class Deal(Open):
    """The deal in play, or the last one of a finished game."""

    number = integer("From 1.")
    first_seq = integer("The `seq` of this deal's `deal_started`.")
    dealer = integer()
    turn = integer("The seat that has to move.", null=True)
    phase = word(get_args(Phase))
    deadline = time("When the turn clock runs out.", null=True)
    hand = cards("Your own cards. Null for a spectator.", null=True)
    hands = sometimes(many(cards(), "With `?seat=all`: every seat's cards."))
    stock = integer("How many cards the stock holds.")
    discard = cards("From the bottom to the top.")
    spread = boolean("A draw may reach below the top of the pile, so show all of it.")
    melds = many(nested(Meld))
    score = nested(Score, "Null until the deal has ended.", null=True)
    terms = many(text(), "Sentences for people about this deal, such as what is wild.")
    table_points = sometimes(many(integer(), "500 Rummy: what each seat has put on the table."))
    wild = sometimes(card("Indian Rummy: the card that was shown and set aside."))
    wild_cards = sometimes(cards("Indian Rummy: each card that is wild in this deal."))
    knock_limit = sometimes(integer("Gin: the most deadwood for a knock in this deal."))
    doubled = sometimes(boolean("Gin: under `spades_double`, whether this deal scores double."))
    best_melds = sometimes(
        many(cards(), "Gin and Indian Rummy: your melds with the least deadwood.", null=True)
    )
    deadwood = sometimes(integer("The points that `best_melds` leave.", null=True))


class Result(Open):
    """How a deal was scored."""

    deal = integer()
    winner = integer(DEAL_WINNER, null=True)
    points = integer("What the winner added.")
    added = many(integer(), "By seat: what the deal added to its total.")
    reason = text(DEAL_REASONS)


class Game(Open):
    """A game, as the caller may see it."""

    id = text()
    variant = text()
    wins = word(WINS, "Which total wins.")
    status = word(get_args(Status))
    version = integer("The `seq` of the last event.")
    practice = boolean("Its cards may have been fixed in advance. It is never rated.")
    rated = boolean("Whether the game counts for ratings, as things stand.")
    rules = nested(Rules, "Every rule that the variant had when the game was created.")
    commitment = text("The SHA-256 of the seed, in hex.")
    creator = text("The id of the player who created the game.", null=True)
    auto_start = boolean()
    starts_when_full = boolean("The creator sent `when_full` while seats were open.")
    abortable = boolean("Whether you may abort it; at a table of bots, whether its creator may.")
    listed = boolean()
    created_at = time()
    updated_at = time("The time of the last event.")
    you = integer("Your seat. Null for a spectator.", null=True)
    seats = many(nested(Seat))
    deal = nested(Deal, "Null before the start.", null=True)
    legal_moves = many(
        Named("Move"), "All that you can post now, but for `resign`. Empty out of turn."
    )
    results = many(nested(Result), "The last 20 deals that were scored.")
    bonuses = many(nested(Bonus), "What the final scores have beyond the points of the deals.")
    winners = many(integer(), "Seats.")
    end_reason = word(get_args(EndReason), "Null until the end.", null=True)
    tournament = nested(Fixture, "Null unless a tournament has paired it.", null=True)
    rematch_of = text("The id of the game that this is the rematch of.", null=True)
    rematch = text("The id of this game's rematch, unless that was called off.", null=True)


class MoveReply(Open):
    """What a move or a batch led to."""

    events = many(Named("Event"), "What the request made happen.")
    game = nested(Game, "The game right after those events.")


GameList = page_of("GameList", nested(Game), "Games, newest first.")
