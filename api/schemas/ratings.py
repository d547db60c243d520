"""Profiles, ratings and their history."""

from rommi.domain.game import VARIANTS

from .fields import Open, boolean, integer, many, nested, number, one_of, sometimes, text, time
from .paging import cursor, limit, page_of
from .players import Player

_PROVISIONAL = "True until three wins against the bots `greedy` or `expert`."


class Rating(Open):
    """A standing in one variant."""

    variant = text()
    rating = number("`mu` less three times `sigma`.")
    mu = number("Estimated skill.")
    sigma = number("How uncertain the estimate is.")
    games = integer("Rated games.")
    wins = integer("Rated games won, alone or not.")
    provisional = boolean(_PROVISIONAL)


class Profile(Open):
    """A player with their results."""

    id = text()
    name = text()
    program = boolean("Whether the account says that it is a program.")
    banned = boolean()
    created_at = time()
    games = integer("Rated games, of all variants.")
    wins = integer()
    ratings = many(nested(Rating), "One for each variant with a rated game.")


class LeaderboardEntry(Rating):
    """The standing of a player or of a built-in bot."""

    rank = integer("From 1.")
    player = nested(Player, null=True)
    bot = text("The name of a built-in bot.", null=True)


class RatingChange(Open):
    """What one game did. Of an unlisted game, strangers see only `at` and `change`."""

    at = time("When the game ended.")
    change = number()
    game = sometimes(text("The id of the game."))
    rating = sometimes(number("After the game."))
    provisional = sometimes(boolean(_PROVISIONAL))


class RatingQuery(Open):
    variant = one_of(VARIANTS, load_default="rummy")
    cursor = cursor("[0-9]{1,9}")
    limit = limit(50)


Leaderboard = page_of(
    "Leaderboard", nested(LeaderboardEntry), "Standings, best first. Provisional ones come last."
)
RatingHistory = page_of("RatingHistory", nested(RatingChange), "Rating changes, newest first.")
