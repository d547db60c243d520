"""What a finished game does to the ratings of those who played it."""

from functools import partial
from statistics import fmean

from openskill.models import PlackettLuce

from .game import Game
from .game.scoring import is_rated
from .store.ratings import Ratings, Standing, Standings

_MODEL = PlackettLuce()
NEWCOMER = Standing(_MODEL.mu, _MODEL.sigma, games=0, wins=0)


def competitors(game: Game) -> list[str]:
    """By seat. A bot may have several."""
    return [f"player:{seat.player.id}" if seat.player else f"bot:{seat.bot}" for seat in game.seats]


def counts(game: Game) -> bool:
    return game.status == "finished" and is_rated(game)


def rate(game: Game, ratings: Ratings) -> bool:
    """False if the game does not count, or has been rated."""
    update = partial(standings_after, game)
    return counts(game) and ratings.rate(game.id, game.variant.name, competitors(game), update)


def standings_after(game: Game, before: Standings) -> Standings:
    """A bot with several seats gets the mean of what each would have got."""
    names = competitors(game)
    old = [before.get(name, NEWCOMER) for name in names]
    teams = [[_MODEL.rating(mu=each.mu, sigma=each.sigma)] for each in old]
    rated = [team[0] for team in _MODEL.rate(teams, ranks=_places(game))]
    after = {}
    for name in dict.fromkeys(names):
        seats = [seat for seat, other in enumerate(names) if other == name]
        after[name] = Standing(
            mu=fmean(rated[seat].mu for seat in seats),
            sigma=fmean(rated[seat].sigma for seat in seats),
            games=old[seats[0]].games + 1,
            wins=old[seats[0]].wins + any(seat in game.winners for seat in seats),
        )
    return after


def _places(game: Game) -> list[float]:
    """Winners first, then the others by score, then all who resigned."""
    merits = [
        (0, 0) if number in game.winners else (2, 0) if seat.resigned else (1, -seat.score)
        for number, seat in enumerate(game.seats)
    ]
    return [sorted(merits).index(merit) for merit in merits]
