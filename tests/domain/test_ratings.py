"""The laws of ratings, over seeded results."""

import random
from itertools import combinations, pairwise
from statistics import pstdev

import pytest

from rommi.domain.bots import BOTS
from rommi.domain.game import VARIANTS
from rommi.domain.ratings import BOT_RATINGS, SIGMA, TEN_TO_ONE
from tests.domain.results import Ladder

STRENGTHS = {f"person {number}": 5 * number - 10 for number in range(12)}
ANCHORS = {name: ratings["rummy"] for name, ratings in BOT_RATINGS.items()}
FRESH = [f"fresh {number}" for number in range(40)]

either_standing = pytest.mark.parametrize("provisional", [True, False])


def season(ladder, strengths, games, seed=1):
    dice = random.Random(seed)
    for _ in range(games):
        pair = dice.sample(sorted(strengths), 2)
        odds = 10 ** ((strengths[pair[0]] - strengths[pair[1]]) / TEN_TO_ONE)
        ladder.record(*(pair if dice.random() < odds / (1 + odds) else reversed(pair)))
    return ladder


def share_in_order(ladder, strengths):
    pairs = list(combinations(sorted(strengths, key=strengths.get), 2))
    return sum(ladder.rating(weak) < ladder.rating(strong) for weak, strong in pairs) / len(pairs)


def test_ratings_put_players_of_known_strength_in_order():
    ladder = season(Ladder(), STRENGTHS | ANCHORS, 2000)

    assert share_in_order(ladder, STRENGTHS) > 0.9
    assert not any(ladder.of(name).provisional for name in STRENGTHS)


def test_sigma_is_how_far_luck_takes_a_rating():
    ladder, errors = Ladder(STRENGTHS), []
    for seed in range(10):
        season(ladder, STRENGTHS | ANCHORS, 300, seed)
        errors += [ladder.rating(name) - strength for name, strength in STRENGTHS.items()]
    assert pstdev(errors, 0) == pytest.approx(SIGMA, abs=1)


@either_standing
def test_every_game_moves_the_winner_up_as_far_as_the_loser_down(provisional):
    dice = random.Random(1)
    for _ in range(500):
        ratings = {name: dice.uniform(-75, 75) for name in "ab"}
        after = Ladder(ratings, provisional=provisional).record("a", "b")
        assert after["a"].change == -after["b"].change > 0


def test_two_friends_ratings_follow_their_results():
    ladder = Ladder()
    for winner, loser in ["ab"] * 5 + ["ba"] * 4:
        after = ladder.record(winner, loser)
        assert after[winner].change > 0 > after[loser].change
    assert ladder.rating("a") > 0 > ladder.rating("b")


def test_twenty_alternating_wins_lift_nobody():
    ladder = Ladder()
    for winner, loser in ["ab", "ba"] * 10:
        ladder.record(winner, loser)
    assert ladder.rating("a") == -ladder.rating("b") == pytest.approx(0, abs=1)


@either_standing
def test_a_table_gains_nothing_in_all_and_a_better_place_never_gains_less(provisional):
    dice = random.Random(2)
    for _ in range(100):
        names = "abcdef"[: dice.randint(2, 6)]
        ratings = {name: dice.uniform(-20, 20) for name in names}
        others = [dice.choice([2, 4, 6]) for _ in names[1:]]
        tables = [
            Ladder(ratings, provisional=provisional).record(*names, scores=[own, *others])
            for own in range(1, 8)
        ]
        assert all(worse["a"].change <= better["a"].change for worse, better in pairwise(tables))
        for table in tables:
            assert sum(each.change for each in table.values()) == pytest.approx(0, abs=0.004)


def test_two_who_share_a_win_gain_alike_and_more_than_the_losers():
    after = Ladder().record(*"abcd", scores=[100, 100, 40, 10])

    assert after["a"] == after["b"]
    assert after["b"].change > 0 > after["c"].change > after["d"].change
    assert [(each.result, each.place) for _, each in sorted(after.items())] == [
        *[("won", 1)] * 2,
        ("lost", 3),
        ("lost", 4),
    ]


def test_every_bot_has_a_rating_in_every_variant_that_no_result_moves():
    assert {name: set(each) for name, each in BOT_RATINGS.items()} == {
        f"bot:{name}": set(VARIANTS) for name in BOTS
    }
    ladder = season(Ladder(), dict.fromkeys([*ANCHORS, "a", "b"], 0), 200)
    assert {name: ladder.rating(name) for name in ANCHORS} == ANCHORS


def test_a_club_by_invitation_is_ranked_with_no_bots():
    members = dict(list(STRENGTHS.items())[:9])

    ladder = season(Ladder(invited=members), members, 9 * 12 // 2)

    assert not any(ladder.of(name).provisional for name in members)
    assert share_in_order(season(ladder, members, 500), members) > 0.8


@pytest.mark.parametrize("examiner", ["bot:greedy", "bot:expert", "member"])
def test_the_third_win_against_an_examiner_establishes_a_player(examiner):
    ladder = Ladder({"regular": 0}, invited=["member"])
    for other in ["regular", "bot:random"] * 3:
        ladder.record("a", other)

    after = [ladder.record("a", examiner)["a"] for _ in range(3)]

    assert [each.standing.provisional for each in after] == [True, True, False]


@pytest.mark.parametrize("seed", range(10))
def test_games_with_fresh_accounts_buy_no_place_among_the_established(seed):
    dice, farmed, honest = random.Random(seed), Ladder(), Ladder()
    for _ in range(40):
        for _ in range(dice.randint(0, 3) * (dice.random() < seed / 10)):
            table = ["a", *dice.sample(FRESH, dice.randint(1, 5))]
            farmed.record(*(table if dice.random() < 0.7 else reversed(table)))
        pair = dice.sample(["a", dice.choice(["bot:greedy", "bot:expert"])], 2)
        honest.record(*pair)
        change = farmed.record(*pair)["a"].change
        assert change >= 0 or pair[0] != "a", "a win never lowers a rating"
        assert farmed.of("a").provisional or farmed.rating("a") == honest.rating("a")
    assert not farmed.of("a").provisional


def test_a_rating_that_friends_have_raised_is_established_by_a_loss_and_says_so():
    ladder = Ladder()
    wins = [ladder.record("a", other)["a"] for other in ["b"] * 5 + ["bot:greedy"] * 4]

    loss = ladder.record("bot:greedy", "a")["a"]

    assert all(each.change > 0 and each.standing.provisional for each in wins)
    assert (loss.standing.provisional, loss.reason) == (False, "established")
