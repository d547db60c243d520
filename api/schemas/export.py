"""All that the server holds about a player."""

from typing import get_args

from rommi.domain.store.admin_log import Kind

from .fields import Named, Open, integer, many, nested, text, time, word
from .friends import ListedPlayer
from .games import Game
from .ratings import Profile, RatingChange
from .records import Record
from .reviews import Review
from .tokens import Recovery, Token
from .tournament_events import TournamentRecord
from .tournaments import Tournament
from .webhooks import Webhook


class ExportedRatingChange(RatingChange):
    """What one game did to the rating in its variant."""

    variant = text()


class UnfinishedGame(Open):
    """A game and its events, as the player sees them."""

    game = nested(Game)
    events = many(Named("Event"))


class OperatorAct(Open):
    """What the operator did to the account, or to one of its games."""

    at = time()
    act = word(get_args(Kind))
    target = text("The id of the player, or of the game.")
    reason = text("Null for a game, since it may be about another player.", null=True)


class Export(Open):
    """A player's data, without any secret or hash."""

    format = integer("The version of this layout.")
    exported_at = time()
    profile = nested(Profile)
    names = many(text(), "The present name, and the earlier ones that are kept for records.")
    tokens = many(nested(Token))
    recovery = nested(Recovery)
    webhook = nested(Webhook, null=True)
    blocks = many(nested(ListedPlayer))
    rating_changes = many(nested(ExportedRatingChange), "Of each variant, oldest first.")
    unfinished_games = many(nested(UnfinishedGame), "With open invitations.")
    records = many(nested(Record), "Of the finished games, oldest first.")
    reviews = many(nested(Review), "Of those games, whoever asked for them.")
    tournaments = many(nested(Tournament), "Those that the player organises or is in.")
    tournament_records = many(nested(TournamentRecord))
    operator_acts = many(nested(OperatorAct))
