"""Ratings with no store, and finished games with no cards behind them."""

from rommi.domain.game import begin, variant_named
from rommi.domain.game.events import GameCreated, Player
from rommi.domain.game.state import Seat, replace
from rommi.domain.ratings import UNKNOWN, Skill, Standing, Trial, counts, outcomes

_GAME = begin(GameCreated("game", variant_named("rummy"), (), b""))


def game_between(*names, scores=None):
    """A name is a player's id, or `bot:NAME`. With no scores, they finish in the order given."""
    scores = scores or range(len(names), 0, -1)
    seats = tuple(
        Seat(bot=name[4:], score=score)
        if name.startswith("bot:")
        else Seat(Player(name, name), score=score, has_moved=True)
        for name, score in zip(names, scores, strict=True)
    )
    winners = tuple(number for number, score in enumerate(scores) if score == max(scores))
    return replace(_GAME, seats=seats, status="finished", winners=winners, scored=True)


class Ladder:
    """Its methods take and give the names of `game_between`."""

    def __init__(self, ratings=(), *, provisional=False, invited=()):
        trial = Trial(UNKNOWN, 0) if provisional else None
        self._invited = {f"player:{name}" for name in invited}
        self._standings = {
            f"player:{name}": Standing(Skill.at(rating), 0, 0, trial)
            for name, rating in dict(ratings).items()
        }

    def rate(self, game):
        found = outcomes(game, self._standings, self._invited) if counts(game) else {}
        assert all(each.change or each.reason or "bot:" in name for name, each in found.items())
        self._standings |= {name: each.standing for name, each in found.items()}
        return {name.removeprefix("player:"): each for name, each in found.items()}

    def record(self, *names, scores=None):
        return self.rate(game_between(*names, scores=scores))

    def of(self, name):
        return self._standings.get(name) or self._standings[f"player:{name}"]

    def rating(self, name):
        return self.of(name).skill.rating
