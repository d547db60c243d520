"""A tournament's events, as lists, streams and records carry them. They name players by id."""

from typing import get_args

from marshmallow import Schema

from rommi.domain.tournament.events import EndReason, WithdrawalReason

from .events import AnyEvent, EventQuery, StreamQuery
from .fields import Named, Open, integer, many, nested, number, tag, text, word
from .paging import page_of
from .records import Signature
from .tournaments import MARGIN, Place, TournamentTable, TournamentTerms

TOURNAMENT_EVENT_QUERY = EventQuery(exclude=["seat"])
TOURNAMENT_STREAM_QUERY = StreamQuery(exclude=["seat"])


class TournamentCreated(TournamentTerms, AnyEvent):
    """The first event of every tournament."""

    type = tag("tournament_created")
    tournament = text("The id of the tournament.")
    rules_version = integer("The version of the rules that judges it and its games.")


class PlayerEntered(AnyEvent):
    """A player entered, or came back."""

    type = tag("player_entered")
    player = text()


class PlayerWithdrew(AnyEvent):
    """A player left, and gives up their undecided games."""

    type = tag("player_withdrew")
    player = text()
    reason = word(
        get_args(WithdrawalReason),
        "`absent` is for two games of a Swiss in a row that were not joined. `ineligible` is for "
        "a ban, a deletion, or a program among people.",
    )


class TournamentStarted(AnyEvent):
    """The organiser started it, or `starts_at` came."""

    type = tag("tournament_started")
    rounds = integer()


class RoundPaired(AnyEvent):
    """A round was paired. Its games may not exist until `round_started`."""

    type = tag("round_paired")
    round = integer()
    pairings = many(nested(TournamentTable))


class RoundStarted(AnyEvent):
    """The games of this round, and of all before it, exist."""

    type = tag("round_started")
    round = integer()


class GameDecided(AnyEvent):
    """A pairing's game has ended."""

    type = tag("game_decided")
    game = text()
    points = many(number(), "By seat.")
    reason = word(["played", "walkover"])
    margin = integer(MARGIN)


class GameVoided(AnyEvent):
    """The operator voided a game. If the tournament had ended, `tournament_ended` comes again."""

    type = tag("game_voided")
    game = text()


class TournamentCancelled(AnyEvent):
    """It was called off. `tournament_ended` follows."""

    type = tag("tournament_cancelled")


class FinalStanding(Place):
    """A player's place at the end."""

    player = text()


class TournamentEnded(AnyEvent):
    """The last event, unless a game is voided afterwards."""

    type = tag("tournament_ended")
    reason = word(get_args(EndReason))
    standings = many(nested(FinalStanding))
    seed = text("In hex.")


class TournamentRecord(Open):
    """A finished tournament, signed. `rommi verify` checks it against its games' records."""

    format = integer("The version of this layout.")
    tournament = text("The id of the tournament.")
    events = many(Named("TournamentEvent"), "The whole log.")
    signature = nested(Signature)


TOURNAMENT_EVENT_SCHEMAS: dict[str, Schema] = {
    "tournament_created": TournamentCreated(),
    "player_entered": PlayerEntered(),
    "player_withdrew": PlayerWithdrew(),
    "tournament_started": TournamentStarted(),
    "round_paired": RoundPaired(),
    "round_started": RoundStarted(),
    "game_decided": GameDecided(),
    "game_voided": GameVoided(),
    "tournament_cancelled": TournamentCancelled(),
    "tournament_ended": TournamentEnded(),
}
TournamentEventList = page_of(
    "TournamentEventList", Named("TournamentEvent"), "A tournament's events, oldest first."
)
