"""Tournaments: the requests, and how one is shown."""

from typing import get_args

from marshmallow import fields

from rommi.domain.game import VARIANTS
from rommi.domain.game.state import Status
from rommi.domain.store import lists
from rommi.domain.tournament.entering import MAX_JOIN_SECONDS, MAX_ROUNDS
from rommi.domain.tournament.events import EndReason, Format, Reason

from .fields import (
    Flag,
    Moment,
    Named,
    Open,
    Request,
    about,
    boolean,
    integer,
    many,
    nested,
    number,
    one_of,
    text,
    time,
    whole,
    word,
)
from .lobby import player_filter, variant_to_play
from .paging import cursor, limit, page_of
from .players import Name, Player, typed_code
from .rules import Rules

DEFAULT_NAME = "Tournament"
DEFAULT_TURN_SECONDS = 60
TOURNAMENTS_ON_A_PAGE = 100
MARGIN = "By how many game points the first player did better."
TIE_BREAKS = "Buchholz in a Swiss or Sonneborn-Berger in a round robin, and the sum of the margins."


class NewTournament(Request):
    """The terms of a new tournament. Its games have two seats."""

    name = Name(f"Everybody sees it. Default: `{DEFAULT_NAME}`.", required=False)
    variant = variant_to_play()
    rules = Named(
        "Rules", metadata=about(f"`turn_seconds` is {DEFAULT_TURN_SECONDS} unless given.")
    )
    rated = Flag(load_default=True, metadata=about("With false, its games change no rating."))
    format = one_of(get_args(Format), load_default="swiss", metadata=about("How it is paired."))
    rounds = whole(
        1, MAX_ROUNDS, allow_none=True, metadata=about("For a Swiss. By default, by the players.")
    )
    simultaneous = Flag(
        load_default=False, metadata=about("For a round robin: all its games open at once.")
    )
    starts_at = Moment(
        allow_none=True,
        metadata={"description": "By default it waits for `/start`.", "format": "date-time"},
    )
    join_seconds = whole(
        1,
        MAX_JOIN_SECONDS,
        load_default=120,
        metadata=about("How long a paired player has to join the game."),
    )
    entry_code = typed_code("If set, entering needs it. No reply ever shows it.", required=False)
    programs = Flag(load_default=False, metadata=about("Whether programs may enter."))


class TournamentEntry(Request):
    """What it takes to enter, if anything."""

    entry_code = typed_code("From the organiser, if `needs_entry_code`.", required=False)


class TournamentFilter(Open):
    status = one_of(lists.STATUSES)
    variant = one_of(VARIANTS)
    player = player_filter("A player's id, or `me`: those that they organise or play in.")
    cursor = cursor(lists.POSITION.pattern)
    limit = limit(20, f"The most on a page, which never has more than {TOURNAMENTS_ON_A_PAGE}.")


class TournamentTerms(Open):
    name = text()
    organiser = text("The id of the player who set it up.")
    variant = text()
    rules = nested(Rules)
    rated = boolean()
    format = word(get_args(Format))
    rounds = integer("Null before the start, unless the organiser chose it.", null=True)
    simultaneous = boolean()
    starts_at = time("Null if it starts when the organiser says.", null=True)
    join_seconds = integer()
    programs = boolean("Whether programs may enter.")
    needs_entry_code = boolean()
    commitment = text("The SHA-256, in hex, of the seed that draws its lots.")


class TournamentSummary(TournamentTerms):
    """A tournament without its standings and pairings."""

    id = text()
    status = word(get_args(Status))
    version = integer("The `seq` of the last event.")
    round = integer("The last round that has started, or 0.")
    players = integer("How many the standings have.")
    max_players = integer()
    entered = boolean("Whether you have entered, and not withdrawn.")
    end_reason = word(get_args(EndReason), "Null until the end.", null=True)
    created_at = time()
    updated_at = time("The time of the last event.")


class Place(Open):
    rank = integer("From 1. Players who are equal in everything share it.")
    points = number()
    tie_breaks = many(fields.Float(), TIE_BREAKS)
    withdrawn = boolean()


class TournamentStanding(Place):
    """A player's place in a tournament."""

    player = nested(Player)


class TournamentTable(Open):
    """Who meets whom in a round."""

    players = many(text(), "Their ids, by seat. Seat 1 deals first. A bye has one.")
    game = text("Null for a bye, and if a player had withdrawn before the round.", null=True)


class Pairing(TournamentTable):
    """Who meets whom, and with what result."""

    round = integer()
    points = many(number(), "By seat. Null until it is decided.", null=True)
    reason = word(get_args(Reason), "Null until it is decided.", null=True)
    margin = integer(MARGIN, null=True)
    void = boolean("The operator has voided the game, so it gives nobody anything.")


class Tournament(TournamentSummary):
    """A tournament, which everybody sees alike."""

    standings = many(nested(TournamentStanding), "The best first.")
    pairings = many(nested(Pairing), "Of all rounds that have started.")


TournamentList = page_of("TournamentList", nested(TournamentSummary), "Tournaments, newest first.")
