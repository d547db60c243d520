"""Whom the learner meets, at which tables, and under which rules."""

from typing import NamedTuple

import numpy as np

from rommi.domain.bots.expert.gin_features import Stakes
from rommi.domain.bots.expert.masks import RUN_STARTS
from rommi.domain.bots.expert.rummy_hand import HouseRules

from . import gin_simulator, rummy_players
from .compiler import compiled
from .lessons import Lessons
from .match import EARLIER, GREEDY, LEARNER, Players
from .model import Model

KINDS = ("gin", "two_player", "multiplayer")

# Besides `greedy`, each opponent's part of the games. A `mixed` table has the learner in a second
# seat, and any of the roles in the others.
OPPONENTS = {"first generation": 5 / 12, "snapshot": 2 / 12, "mixed": 5 / 12}
ROLES = {"greedy": GREEDY, "first generation": EARLIER, "snapshot": EARLIER}

PLAIN_GIN = Stakes(10, 25, 25)
PLAIN_RUMMY = HouseRules(RUN_STARTS["either"], False, False, False, False, False, 1, 0)


class Fixture(NamedTuple):
    """One game to play. The learner has seat 0."""

    opponent: str
    roles: list[int]
    rules: Stakes | HouseRules
    target: int


def draw_fixture(kind: str, greedy_share: float, rng: np.random.Generator) -> Fixture:
    shares = [greedy_share, *((1 - greedy_share) * part for part in OPPONENTS.values())]
    opponent = ["greedy", *OPPONENTS][rng.choice(len(shares), p=shares)]
    others = int(rng.choice([2, 3, 3, 3, 3, 4, 5])) if kind == "multiplayer" else 1
    if opponent in ROLES:
        roles = [ROLES[opponent]] * others
    else:
        roles = [LEARNER, *rng.integers(3, size=others - 1).tolist()]
        rng.shuffle(roles)
    target = 100 if rng.random() < 0.95 else int(rng.integers(20, 250))
    rules = _stakes(rng) if kind == "gin" else _house_rules(0.45 if others > 1 else 0.15, rng)
    return Fixture(opponent, [LEARNER, *roles], rules, target)


def learner_wins(fixture: Fixture, learner: Model, earlier: Model, lessons: Lessons) -> bool:
    players = Players(np.array(fixture.roles), (learner, earlier), lessons)
    if isinstance(fixture.rules, Stakes):
        return compiled(gin_simulator.play_game)(players, fixture.rules, fixture.target) == 0
    return compiled(rummy_players.play_game)(players, fixture.rules, fixture.target) == 0


def _stakes(rng: np.random.Generator) -> Stakes:
    if rng.random() < 0.88:
        return PLAIN_GIN
    limit = rng.integers(11) if rng.random() < 0.8 else rng.integers(11, 21)
    return Stakes(int(limit), int(rng.integers(61)), int(rng.integers(61)))


def _house_rules(other_packs: float, rng: np.random.Generator) -> HouseRules:
    rules = PLAIN_RUMMY
    if rng.random() < 0.15:
        starts = [*RUN_STARTS.values()][rng.integers(3)]
        rules = HouseRules._make([starts, *(rng.random(5) < 0.5).tolist(), 1, 0])
    if rng.random() < other_packs:
        decks, jokers = int(rng.choice([1, 2, 2])), int(rng.choice([0, 1, 2, 2, 3, 4, 4, 4]))
        rules = rules._replace(decks=decks, jokers=jokers)
    return rules
