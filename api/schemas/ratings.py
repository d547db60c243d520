"""Profiles, ratings and their history."""

from typing import get_args

from rommi.domain.game import VARIANTS
from rommi.domain.ratings import Reason, Result

from .fields import (
    Open,
    boolean,
    integer,
    many,
    nested,
    number,
    one_of,
    sometimes,
    text,
    time,
    word,
)
from .paging import cursor, limit, page_of
from .players import TAG, Player

_PROVISIONAL = "True until the player is established, by an invitation or by their results."


class Rating(Open):
    """A standing in one variant."""

    variant = text()
    rating = number("From 0, the rating of `greedy`. A lead of 50 wins ten games to one.")
    mu = number("`rating` plus three times `sigma`.")
    sigma = number("How far luck typically takes a rating from its true value.")
    owed = number("Deferred losses, which will come out of the next gains.")
    games = integer("Rated games, with those that the player aborted.")
    wins = integer("Rated games won, alone or not.")
    provisional = boolean(_PROVISIONAL)


class Profile(Open):
    """A player with their results."""

    id = text()
    name = text()
    tag = text(TAG)
    program = boolean("Whether the account says that it is a program.")
    banned = boolean()
    created_at = time()
    games = integer("Rated games, of all variants.")
    wins = integer()
    ratings = many(nested(Rating), "One for each variant with a rated game.")


class Competitor(Open):
    """A player or a built-in bot."""

    player = nested(Player, null=True)
    bot = text("The name of a built-in bot.", null=True)


class LeaderboardEntry(Rating, Competitor):
    """The standing of a player or of a built-in bot."""

    rank = integer("From 1.")


class RatingChange(Open):
    """What one game did. Of an unlisted game, strangers see only `at` and `change`."""

    at = time("When the game ended.")
    change = number()
    game = sometimes(text("The id of the game."))
    rating = sometimes(number("After the game."))
    provisional = sometimes(boolean(_PROVISIONAL))
    opponents = sometimes(many(nested(Competitor), "The other seats, in order."))
    result = sometimes(word(get_args(Result)))
    place = sometimes(integer("From 1. Seats can share one."))
    reason = sometimes(word(get_args(Reason), "Why `change` is 0, or is unusual.", null=True))


class RatingQuery(Open):
    variant = one_of(VARIANTS, load_default="rummy")
    cursor = cursor("[0-9]{1,9}")
    limit = limit(50)


Leaderboard = page_of(
    "Leaderboard", nested(LeaderboardEntry), "Standings, best first. Provisional ones come last."
)
RatingHistory = page_of("RatingHistory", nested(RatingChange), "Rating changes, newest first.")


class LeaderboardQuery(RatingQuery):
    cursor = cursor(r"[0-9]{1,9}(\.[0-9]{1,15})?")
