import copy
import json
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from rommi import learning
from rommi.domain import Refusal, Table
from rommi.domain.bots import BOTS
from tests.fixtures.release import FIRST

TABLES = [
    ("gin", 2, None),
    ("gin", 2, {"deals": 2, "knock_limit": 60}),
    ("rummy", 2, {"deals": 1}),
    ("rummy", 6, {"deals": 1, "decks": 2, "jokers": 2, "max_turns": 30}),
    ("rummy500", 2, {"deals": 1, "jokers": 2, "max_turns": 10}),
    ("romme", 3, {"deals": 1, "max_turns": 10}),
    ("indian", 3, {"target_score": 30}),
]


def greedy_action(env, seat):
    table = env.table
    return env.encoding.action(BOTS["greedy"].choose(table.view(seat), table.events(seat)))


def first_legal(observation):
    return observation["action_mask"].argmax()


# PettingZoo expects an empty mask from no agent, but a finished game has no legal move.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("table", TABLES)
def test_pettingzoo_accepts_it(table):
    api_test(learning.env(*table), num_cycles=150)
    seed_test(lambda: learning.env(*table), num_cycles=50)


@pytest.mark.parametrize(("variant", "seats", "rules"), TABLES)
def test_gymnasium_accepts_it(variant, seats, rules):
    opponents = ["random"] * (seats - 1)
    env = gymnasium.make(
        "rommi.learning:Rommi-v0", variant=variant, opponents=opponents, rules=rules
    )
    check_env(env.unwrapped)


def test_a_seed_deals_as_a_table_does_and_fixes_the_games_that_follow():
    env = learning.env()
    hands = [env.reset(seed) or env.table.hand(0) for seed in (7, None, 7, None)]
    assert Table("gin", seed=7).hand(0) == hands[0] == hands[2] != hands[1] == hands[3]


@pytest.mark.parametrize("reward", ["win", "points"])
def test_rewards_add_up_to_the_result(reward):
    env = learning.env("rummy", 3, {"deals": 3}, reward=reward)
    env.reset(1)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, earned, terminated, _, _ = env.last()
        totals[agent] += earned
        env.step(None if terminated else greedy_action(env, env.table.turn))
    scores, [winner] = env.table.scores, env.table.winners
    expected = {
        "win": [1 if seat == winner else -0.5 for seat in range(3)],
        "points": [(score - (sum(scores) - score) / 2) / 100 for score in scores],
    }
    assert list(totals.values()) == pytest.approx(expected[reward])
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)


@pytest.mark.parametrize(
    ("reward", "by_deal"),
    [
        ("win", [[0, 0, 0], [1, -0.5, -0.5]]),
        ("points", [[0.3, 0, -0.3], [0.2, -0.2, 0]]),
    ],
)
def test_points_can_be_a_loss_and_a_seat_that_is_out_gains_nothing_by_it(reward, by_deal):
    rules = {"target_score": 40}
    table = Table("indian", 3, rules, dealer=1)
    table.play("draw stock")
    table.play(table.legal_moves()[0])
    env, earned = learning.env("indian", 3, rules, reward=reward), []
    env.reset(options={"table": table})
    while (seat := env.table.turn) is not None:
        totals = env.table.scores
        env.step(env.encoding.action("drop" if seat else env.table.legal_moves()[0]))
        if env.table.scores != totals:
            earned.append(list(env.rewards.values()))
    assert [result.added for result in env.table.state.results] == [(0, 20, 40), (0, 20, 0)]
    assert np.allclose(earned, by_deal)


def test_a_single_agent_that_is_out_waits_for_the_end_in_the_same_step():
    env = learning.gym_env("indian", ["random"] * 3, {"target_score": 20})
    env.reset(options={"table": Table("indian", 4, {"target_score": 20}, seed=1, dealer=3)})
    _, reward, over, _, _ = env.step(env.encoding.action("drop"))
    assert (reward, over, env.table.finished) == (pytest.approx(-1 / 3), True, True)


@pytest.mark.parametrize("action", [-1, 107, 1.0, None, "pass", 2])
def test_a_wrong_action_is_refused_and_changes_nothing(action):
    env = learning.env()
    before = env.table.version, env.agent_selection
    with pytest.raises(Refusal, match="Take the upcard" if action == 2 else "from 0 to 106"):
        env.step(action)
    assert (env.table.version, env.agent_selection) == before


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = learning.env("rummy")
    other, before = clone(env), env.last()[0]["observation"].tolist()
    other.step(1)
    assert env.last()[0]["observation"].tolist() == before
    env.step(1)
    assert env.last()[0]["observation"].tolist() == other.last()[0]["observation"].tolist()


def test_a_pickle_takes_a_trained_opponent_along_and_leaves_the_actions_behind():
    rules = {"jokers": 2}
    env = learning.gym_env("rummy", learning.bot(first_legal, "rummy", 2, rules), rules)
    seen, _ = env.reset(seed=1)
    pickled = pickle.dumps(env)
    assert len(pickled) < 150_000
    other = pickle.loads(pickled)
    for _ in range(4):
        other.step(first_legal(seen))
        seen, *_ = env.step(first_legal(seen))
    assert env.table.log[1:] == other.table.log[1:]


def test_both_go_on_from_a_position_in_a_record_of_the_first_release():
    records = map(json.loads, (FIRST.folder / "records.ndjson").read_text("utf-8").splitlines())
    [record] = (each for each in records if each["game"] == FIRST.facts["games"]["gin"])
    table = Table.from_record(record, at=12)
    rules, log = table.view()["rules"], table.log.copy()
    for env in (learning.env(rules=rules), learning.gym_env(rules=rules)):
        env.reset(options={"table": table})
        env.step(greedy_action(env, env.table.turn))
        assert env.table.log[: len(log)] == log == table.log != env.table.log


def test_greedy_stands_in_for_an_opponent_that_resigns():
    env, over = learning.gym_env("rummy", [lambda *_: "resign", "random"], {"deals": 1}), False
    env.reset(seed=1)
    while not over:
        _, _, over, _, _ = env.step(greedy_action(env, 0))
    moves = [each["type"] for each in env.table.events() if each.get("seat") == 1]
    assert moves[:2] == ["player_resigned", "card_drawn"]


def test_an_opponent_that_breaks_a_rule_is_named_and_the_agent_cannot_move_for_it():
    env = learning.gym_env("gin", lambda *_: "draw stock")
    env.reset(options={"table": Table("gin", dealer=1)})
    with pytest.raises(Refusal, match="opponent in seat 1"):
        env.step(env.encoding.action("pass"))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(env.encoding.action("pass"))


def test_opponents_are_given_what_the_arena_gives_and_the_agent_gets_every_point():
    def watchful(game, events):
        assert (game, events) == (env.table.view(2), env.table.events(2))
        asked.append(game["deal"]["number"])
        return BOTS["greedy"].choose(game, events)

    asked, total, over = [], 0, False
    env = learning.gym_env("rummy", ["Greedy", watchful], {"deals": 2}, reward="points")
    observation, _ = env.reset(seed=3)
    while not over:
        assert env.action_masks().tolist() == observation["action_mask"].tolist()
        observation, reward, over, _, _ = env.step(greedy_action(env, 0))
        total += reward
    mine, *others = env.table.scores
    assert total == pytest.approx((mine - sum(others) / 2) / 100) != 0
    assert set(asked) == {1, 2}


def test_the_single_agent_always_has_a_move_and_forfeits_by_an_illegal_one():
    env = learning.gym_env("rummy", "random", {"deals": 1, "max_turns": 1})
    for seed in range(6):
        assert env.reset(seed=seed)[0]["action_mask"].any()
    assert env.step(2)[1:] == (-1, True, False, {"illegal": "discard AC: Draw a card first."})
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    "setting",
    [
        ("rummy", 3, {"deals": 2, "jokers": 1, "max_turns": 10}),
        ("rummy500", 2, {"deals": 1, "jokers": 4, "max_turns": 10}),
        ("indian", 3, {"target_score": 30}),
    ],
)
def test_a_policy_plays_the_same_game_as_a_bot(setting):
    def policy(seen):
        legal = seen["action_mask"].nonzero()[0]
        return random.Random(seen["observation"].tobytes()).choice(legal.tolist())

    env, table, choose = learning.env(*setting), Table(*setting, 5), learning.bot(policy, *setting)
    env.reset(5)
    while (seat := table.turn) is not None:
        table.play(choose(table.view(seat), table.events(seat)))
        while env.table.version < table.version:
            env.step(policy(env.last()[0]))
    assert table.log == env.table.log


def test_a_policy_plays_only_where_its_numbers_mean_the_same():
    choose = learning.bot(first_legal, "rummy", 2, {"deals": 1})
    longer, wilder = (Table(rules=rules, dealer=1) for rules in ({"deals": 9}, {"jokers": 2}))
    assert choose(longer.view(0), longer.events(0)) == {"type": "draw", "source": "stock"}
    with pytest.raises(ValueError, match=r"cannot play .*'jokers': 2"):
        choose(wilder.view(0), wilder.events(0))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: learning.env("poker"), "not one of rummy, gin"),
        (lambda: learning.env("gin", 3), "seats"),
        (lambda: learning.env(rules={"jokers": 2}), "no such rule"),
        (lambda: learning.env(reward="score"), "'win' or 'points'"),
        (lambda: learning.env(render_mode="rgb_array"), "'ansi'"),
        (lambda: learning.env().reset(options={"table": Table("rummy")}), "has .*'rummy'"),
        (lambda: learning.gym_env().reset(options={"table": "game.json"}), "must be a Table"),
        (lambda: learning.gym_env(opponents=["clever"]), "random, greedy, expert"),
    ],
)
def test_a_wrong_setting_is_named(make, words):
    with pytest.raises((Refusal, ValueError), match=words):
        make()


@pytest.mark.filterwarnings("ignore:.*rgb_array")
def test_a_request_for_pictures_is_refused_as_stable_baselines_expects():
    with pytest.raises(TypeError, match="render_mode"):
        gymnasium.make("rommi.learning:Rommi-v0", render_mode="rgb_array")
