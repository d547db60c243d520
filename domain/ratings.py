"""What a finished game does to the ratings of those who played it.

Accounts cost nothing, and any of them may throw a game. So an account is established only by wins
against `greedy` or `expert`, an established rating moves only against established opponents, and
nobody gains from an account far below them.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from .game import Game
from .game.scoring import is_rated

PROVISIONAL_OFFSET = 1000  # More than any rating, so provisional ones come last on a board.


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> float:
        """A cautious estimate of skill."""
        return self.mu - 3 * self.sigma


class Trial(NamedTuple):
    """What a provisional competitor has shown against `greedy` and `expert` alone."""

    skill: Skill
    wins: int


class Standing(NamedTuple):
    skill: Skill
    games: int
    wins: int
    trial: Trial | None = None  # None once the competitor is established.

    @property
    def provisional(self) -> bool:
        return self.trial is not None

    @property
    def board_score(self) -> float:
        return self.skill.rating - PROVISIONAL_OFFSET * self.provisional


Standings = Mapping[str, Standing]


_MODEL = PlackettLuce()
UNKNOWN = Skill(_MODEL.mu, _MODEL.sigma)
ALWAYS_ESTABLISHED = ("bot:greedy", "bot:expert")
WINS_TO_BE_ESTABLISHED = 3
SETTLED_SIGMA = 4
# How far above an account's rating one can be, for a game against it still to count.
REACH_OF_SETTLED, REACH_OF_OTHERS = 10, 2


class SeatResult(NamedTuple):
    """One seat of a finished game, with its competitor's standing before that game."""

    name: str
    standing: Standing
    place: float
    won: bool
    resigned_early: bool

    @property
    def is_bot(self) -> bool:
        return self.name.startswith("bot:")


def competitors(game: Game) -> list[str]:
    """By seat. A bot may have several."""
    return [f"player:{seat.player.id}" if seat.player else f"bot:{seat.bot}" for seat in game.seats]


def counts(game: Game) -> bool:
    return game.status == "finished" and is_rated(game)


def standings_after(game: Game, before: Standings) -> Standings:
    """The standings that change. A bot with several seats gets the mean of what each would get."""
    results = _results(game, before)
    if game.created.rules_version == 1:
        skills = _plackett_luce([each.standing.skill for each in results], results)
        by_seat = [
            (each, _counted(each, skill)) for each, skill in zip(results, skills, strict=True)
        ]
    else:
        tables = [(each, _opponents(each, results, game)) for each in results]
        by_seat = [(each, _standing_after(each, others)) for each, others in tables if others]
    names = dict.fromkeys(each.name for each, _ in by_seat)
    return {name: _merged([new for each, new in by_seat if each.name == name]) for name in names}


def _results(game: Game, before: Standings) -> list[SeatResult]:
    """Winners come first, then the others by score, then all who resigned."""
    merits = [
        (0, 0) if number in game.winners else (2, 0) if seat.resigned else (1, -seat.score)
        for number, seat in enumerate(game.seats)
    ]
    results = []
    for name, merit, seat in zip(competitors(game), merits, game.seats, strict=True):
        is_established = name in ALWAYS_ESTABLISHED or game.created.rules_version == 1
        newcomer = Standing(UNKNOWN, 0, 0, None if is_established else Trial(UNKNOWN, 0))
        place, won = sorted(merits).index(merit), merit[0] == 0
        results.append(
            SeatResult(name, before.get(name, newcomer), place, won, seat.resigned_early)
        )
    return results


def _opponents(own: SeatResult, results: Sequence[SeatResult], game: Game) -> list[SeatResult]:
    """The seats that this one is rated against. Nobody gains from an early resignation."""
    others = [each for each in results if each.name != own.name]
    if own.resigned_early:
        return [each._replace(place=own.place - 1) for each in others]
    return [each for each in others if game.scored and not each.resigned_early]


def _standing_after(own: SeatResult, opponents: Sequence[SeatResult]) -> Standing:
    old = own.standing
    trusted = [each for each in opponents if _is_trusted(each, own)]
    proven = _skill_after(old.trial.skill if old.trial else old.skill, own, trusted)
    if old.trial and (wins := old.trial.wins + bool(own.won and trusted)) < WINS_TO_BE_ESTABLISHED:
        shown = _skill_after(old.skill, own, opponents)
        return _counted(own, shown)._replace(trial=Trial(proven, wins))
    return _counted(own, proven)._replace(trial=None)


def _is_trusted(opponent: SeatResult, own: SeatResult) -> bool:
    if own.resigned_early:  # It always counts, or it would be a free way out of a bad hand.
        return True
    if own.standing.provisional:  # Or one established account could establish any number more.
        return opponent.name in ALWAYS_ESTABLISHED
    return not opponent.standing.provisional


def _skill_after(old: Skill, own: SeatResult, opponents: Sequence[SeatResult]) -> Skill:
    counted = [each for each in opponents if _is_fair(each, own, old)]
    skills = [old, *(each.standing.skill for each in counted)]
    return _plackett_luce(skills, [own, *counted])[0] if counted else old


def _is_fair(opponent: SeatResult, own: SeatResult, skill: Skill) -> bool:
    """A built-in bot never throws a game, so it counts at any distance."""
    if own.resigned_early or opponent.is_bot:
        return True
    if own.is_bot or own.standing.provisional:
        return _reaches(opponent.standing.skill, skill)
    # It counts for both or for neither, or two accounts could climb by losing in turn.
    lower, higher = sorted((own, opponent), key=lambda each: each.standing.skill.rating)
    return lower.place < higher.place or _reaches(lower.standing.skill, higher.standing.skill)


def _reaches(lower: Skill, higher: Skill) -> bool:
    reach = REACH_OF_SETTLED if lower.sigma < SETTLED_SIGMA else REACH_OF_OTHERS
    return higher.rating <= lower.rating + reach


def _plackett_luce(skills: Sequence[Skill], results: Sequence[SeatResult]) -> list[Skill]:
    teams = [[_MODEL.rating(mu=each.mu, sigma=each.sigma)] for each in skills]
    rated = _MODEL.rate(teams, ranks=[each.place for each in results])
    return [Skill(team[0].mu, team[0].sigma) for team in rated]


def _counted(own: SeatResult, skill: Skill) -> Standing:
    old = own.standing
    return old._replace(skill=skill, games=old.games + 1, wins=old.wins + own.won)


def _merged(seats: Sequence[Standing]) -> Standing:
    mu, sigma = map(fmean, zip(*(each.skill for each in seats), strict=True))
    return max(seats, key=lambda each: each.wins)._replace(skill=Skill(mu, sigma))
