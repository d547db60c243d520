"""Whom the learner meets, at which tables, and under which rules."""

from typing import NamedTuple

import numpy as np

from rommi.domain.bots.expert.gin_features import Stakes
from rommi.domain.bots.expert.gin_knock import BANDS
from rommi.domain.bots.expert.masks import RUN_STARTS
from rommi.domain.bots.expert.network import BANDS_FROM
from rommi.domain.bots.expert.rummy_hand import HouseRules

from . import gin_simulator, rummy_players
from .compiler import compiled
from .lessons import Lessons
from .match import EAGER, EARLIER, GREEDY, LEARNER, Length, Players
from .model import Model

KINDS = ("gin", "two_player", "multiplayer")

OUTPUTS = dict.fromkeys(KINDS, BANDS_FROM) | {"gin": BANDS_FROM + len(BANDS) - 1}

# Besides `greedy`, each opponent's part of the games. A `mixed` table has the learner in a second
# seat, and any of the roles in the others.
OPPONENTS = {
    "first generation": 0.25,
    "eager": 0.1,
    "careless": 0.1,
    "snapshot": 0.05,
    "mixed": 0.5,
}
ROLES = dict.fromkeys(OPPONENTS, EARLIER) | {"greedy": GREEDY, "eager": EAGER}

PLAIN_GIN = Stakes(10, 25, 25)
PLAIN_RUMMY = HouseRules(RUN_STARTS["either"], False, False, False, False, False, 1, 0)
TO_100 = Length(100, 50, 200)


class Fixture(NamedTuple):
    """One game to play. The learner has seat 0."""

    opponent: str
    roles: list[int]
    rules: Stakes | HouseRules
    length: Length


def draw_fixture(kind: str, greedy_share: float, rng: np.random.Generator) -> Fixture:
    others = int(rng.choice([2, 3, 3, 3, 3, 4, 5])) if kind == "multiplayer" else 1
    length = _length(kind, others + 1, rng)
    if kind == "gin" and length.deals == 1:  # There good players knock at once, as `greedy` does.
        greedy_share = min(2 * greedy_share, 1.0)
    shares = [greedy_share, *((1 - greedy_share) * part for part in OPPONENTS.values())]
    opponent = ["greedy", *OPPONENTS][rng.choice(len(shares), p=shares)]
    if opponent == "mixed":
        roles = [LEARNER, *rng.integers(4, size=others - 1).tolist()]
        rng.shuffle(roles)
    else:
        roles = [ROLES[opponent]] * others
    rules = _stakes(rng) if kind == "gin" else _house_rules(0.45 if others > 1 else 0.15, rng)
    return Fixture(opponent, [LEARNER, *roles], rules, length)


def is_plain(fixture: Fixture) -> bool:
    return fixture.rules in (PLAIN_GIN, PLAIN_RUMMY) and fixture.length == TO_100


def learner_wins(fixture: Fixture, learner: Model, earlier: Model, lessons: Lessons) -> float:
    """Its share of the win."""
    players = Players(np.array(fixture.roles), (learner, earlier), lessons)
    simulator = gin_simulator if isinstance(fixture.rules, Stakes) else rummy_players
    return compiled(simulator.play_game)(players, fixture.rules, fixture.length)


def _length(kind: str, seats: int, rng: np.random.Generator) -> Length:
    lengths = [
        TO_100,
        Length(0, 1, 200),
        Length(0, int(rng.integers(2, 6)), 200),
        TO_100._replace(target=int(rng.integers(5, 60))),
        TO_100._replace(target=int(rng.integers(60, 250))),
    ]
    shares = [0.22, 0.63, 0.06, 0.08, 0.01] if kind == "gin" else [0.43, 0.35, 0.1, 0.1, 0.02]
    length = lengths[rng.choice(len(lengths), p=shares)]
    if rng.random() < 0.04:
        return length._replace(
            deals=min(length.deals, 8), max_turns=int(rng.integers(2, 12 * seats))
        )
    return length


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
