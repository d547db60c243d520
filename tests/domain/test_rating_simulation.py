"""Seeded seasons of players whose strength is known, and of an owner with throwaway accounts."""

import math
import random
from copy import deepcopy
from itertools import combinations, count, pairwise

import pytest

from rommi.domain.ratings import standings_after
from tests.domain.results import game_between

# A lead of 1 wins 73% of games. The bots are as far apart as in the arena.
BOTS = {"bot:greedy": 0, "bot:expert": 1.7}
PEOPLE = {f"person {number}": number / 5 - 0.4 for number in range(12)}
THROWAWAYS = [f"throwaway {number}" for number in range(40)]


class Club:
    def __init__(self):
        self.standings = {}

    def record(self, *names, **result):
        self.standings |= standings_after(game_between(*names, **result), self.standings)

    def play_season(self, strengths, games, seed=1):
        dice = random.Random(seed)
        for _ in range(games):
            one, other = dice.sample(sorted(strengths), 2)
            wins = dice.random() < 1 / (1 + math.exp(strengths[other] - strengths[one]))
            self.record(one, other, winners=(0 if wins else 1,))
        return self

    def of(self, name):
        return self.standings[name if name.startswith("bot:") else f"player:{name}"]

    def is_above(self, one, other):
        return self.of(one).board_score > self.of(other).board_score


@pytest.fixture(scope="module")
def season():
    return Club().play_season(BOTS | PEOPLE, 2000)


@pytest.fixture
def club(season):
    return deepcopy(season)


def share_in_order(club, strengths):
    pairs = list(combinations(sorted(strengths, key=strengths.get), 2))
    return sum(club.is_above(strong, weak) for weak, strong in pairs) / len(pairs)


def test_ratings_order_players_of_known_strength(club):
    assert share_in_order(club, BOTS | PEOPLE) > 0.9
    assert not any(standing.provisional for standing in club.standings.values())


def test_they_do_so_too_where_nobody_ever_plays_a_bot():
    assert share_in_order(Club().play_season(PEOPLE, 2000), PEOPLE) > 0.9


def resign_at_once(club):
    for name in THROWAWAYS * 5:
        club.record("owner", name, resigned_early=[1])


def throw_whole_games(club):
    for name in THROWAWAYS * 5:
        club.record("owner", name)


def throw_at_full_tables(club):
    for start in range(0, 200, 5):
        club.record("owner", *(THROWAWAYS * 5)[start : start + 5])


def lift_each_other_first(club):
    for lower, higher in pairwise([*THROWAWAYS, "owner"]):
        for _ in range(5):
            club.record(higher, lower)


def lift_a_bot_first(club):
    for name in THROWAWAYS * 5:
        club.record("bot:greedy", name)


def seesaw(club, name, games):
    """The owner wins whenever that pays, and otherwise throws the game to the other account."""
    for _ in range(games):
        if_won = standings_after(game_between("owner", name), club.standings)["player:owner"]
        pays = if_won.skill.mu > club.of("owner").skill.mu
        club.record("owner", name, winners=(0 if pays else 1,))


def be_lifted_by_the_owner_first(club):
    for name in THROWAWAYS:
        for _ in range(3):
            club.record(name, "owner")
        seesaw(club, name, 10)


def seesaw_with_one(club):
    seesaw(club, THROWAWAYS[0], 1000)


ATTACKS = [
    resign_at_once,
    throw_whole_games,
    throw_at_full_tables,
    lift_each_other_first,
    lift_a_bot_first,
    be_lifted_by_the_owner_first,
]


@pytest.mark.parametrize("attack", ATTACKS)
def test_forty_throwaways_leave_a_new_owner_below_every_established_player(season, club, attack):
    club.record("bot:greedy", "owner")

    attack(club)

    assert club.of("owner").provisional
    assert all(club.is_above(name, "owner") for name in BOTS | PEOPLE)
    assert all(club.of(name).skill == season.of(name).skill for name in BOTS | PEOPLE)


@pytest.mark.parametrize("attack", ATTACKS)
def test_they_do_nothing_for_an_owner_who_is_or_becomes_established(club, attack):
    honest = deepcopy(club)

    attack(club)
    for each in (club, honest):
        each.play_season({"owner": 0, "bot:greedy": 0}, 20)
    attack(club)

    assert not club.of("owner").provisional
    assert club.of("owner").skill == honest.of("owner").skill


@pytest.mark.parametrize(
    ("attack", "stays_below"),
    [
        (throw_whole_games, "bot:greedy"),
        (lift_each_other_first, "bot:greedy"),
        (be_lifted_by_the_owner_first, "person 6"),
        (seesaw_with_one, "bot:expert"),
    ],
)
def test_accounts_that_get_established_first_still_cannot_reach_the_top(club, attack, stays_below):
    seeds = count()
    for name in [*THROWAWAYS, "owner"]:
        while f"player:{name}" not in club.standings or club.of(name).provisional:
            club.play_season({name: 0, "bot:greedy": 0}, 1, next(seeds))

    attack(club)

    assert club.is_above(stays_below, "owner")


def test_where_everybody_is_provisional_a_new_owner_stays_below_those_who_hold_their_own():
    club = Club().play_season(PEOPLE, 500)

    throw_whole_games(club)

    assert all(club.is_above(name, "owner") for name in PEOPLE if PEOPLE[name] >= 0.6)


def test_an_early_resignation_leaves_the_others_as_if_that_seat_had_been_empty(club):
    without, (one, other, quitter) = deepcopy(club), list(PEOPLE)[:3]

    club.record(one, other, quitter, resigned_early=[2])
    without.record(one, other)

    assert [club.of(one), club.of(other)] == [without.of(one), without.of(other)]
    assert without.of(quitter).skill.mu > club.of(quitter).skill.mu
