"""The simulator, run as plain Python, against the real rules on the same cards."""

import random

import numpy as np
import pytest

from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.bots.expert import gin
from rommi.domain.bots.expert.gin_features import Stakes, usual_in_gin
from rommi.domain.bots.expert.memory import Memory, bag_of
from rommi.domain.bots.expert.network import network_for
from rommi.domain.bots.expert.rummy import house_rules, move_for
from rommi.domain.bots.expert.rummy_features import usual_in_rummy
from rommi.domain.bots.expert.standing import NOBODY
from rommi.domain.game.events import DealStarted
from rommi.learning.training import gin_simulator, match, rummy_simulator
from rommi.learning.training.match import EARLIER, GREEDY, Length, Players
from rommi.learning.training.rummy_players import next_step

SWITCHES = "multiple_melds meld_before_lay_off distinct_suits final_discard rummy_bonus".split()  # noqa: SIM905


LENGTHS = [Length(100, 500, 200), Length(0, 1, 200), Length(0, 3, 12), Length(25, 500, 200)]


def rules_for(length):
    end = {"target_score": length.target} if length.target else {"deals": length.deals}
    return end | {"max_turns": length.max_turns}


def players_of(kind, names):
    roles = np.array([GREEDY if name == "greedy" else EARLIER for name in names])
    return Players(roles, (None, network_for(kind)), None)


def pack_of(table):
    started = next(e.event for e in reversed(table.log) if isinstance(e.event, DealStarted))
    return list(started.deck)


def seen(table):
    return table.view(table.turn), table.events(table.turn)


def assert_same_result(table, result):
    real = table.state.results[-1]
    assert (result.winner, result.points) == (
        NOBODY if real.winner is None else real.winner,
        real.points,
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_game_of_gin_goes_as_it_does_between_the_real_bots(seed, monkeypatch):
    monkeypatch.setattr(gin, "with_knocks_played_out", lambda observation, hand, ways: ways)
    rng = random.Random(seed)
    stakes = Stakes(rng.choice([10, 10, 4, 20]), rng.randint(0, 40), rng.randint(0, 40))
    names = ["greedy" if seed % 3 else "expert", "expert" if seed % 2 else "greedy"]
    length = LENGTHS[(seed + 1) % 4]
    table = Table("gin", 2, stakes._asdict() | rules_for(length), seed)
    game = match.new_match(2, length, usual_in_gin(stakes))
    while not table.finished:
        players, number = players_of("gin", names), table.state.deal.number
        result = gin_simulator.play_deal(players, stakes, game, pack_of(table), table.turn)
        while len(table.state.results) < number:
            table.play(BOTS[names[table.turn]].choose(*seen(table)))
        assert_same_result(table, result)
        match.score(game, result)
    assert match.is_over(game)


@pytest.mark.parametrize("seed", range(20))
def test_each_step_of_rummy_is_legal_and_leaves_what_the_rules_leave(seed):
    rng = random.Random(seed)
    rules = {name: rng.random() < 0.3 for name in SWITCHES}
    rules |= {
        "decks": 1 + seed % 2,
        "jokers": seed % 5,
        "ace": rng.choice(["low", "either", "around"]),
    }
    names = ["expert", *rng.choices(["expert", "greedy"], k=rng.choice([1, 1, 2, 3, 4, 5]))]
    players = players_of("two_player" if len(names) == 2 else "multiplayer", names)
    length = rng.choice(LENGTHS)
    table = Table("rummy", len(names), rules | rules_for(length), seed)
    game = match.new_match(len(names), length, usual_in_rummy(len(names)))
    for number in (1, 2):
        rules = house_rules(table.view()["rules"])
        deal = rummy_simulator.new_deal(
            rules, len(names), pack_of(table), table.turn, length.max_turns
        )
        while not rummy_simulator.has_ended(deal):
            memory = Memory(*seen(table))
            assert deal.seat == table.turn
            assert deal.hands == [*map(bag_of, table.state.deal.hands)]
            assert [meld.openings for meld in deal.melds] == memory.openings_by_meld
            assert rummy_simulator.stock_seen(deal) == memory.stock()
            assert deal.seats == memory.seats
            step = next_step(players, deal, match.standings(game)[deal.seat])
            if names[deal.seat] == "expert":
                assert move_for(step, memory) == BOTS["expert"].choose(*seen(table))
            table.play(move_for(step, memory))
            rummy_simulator.play(deal, step)
        assert len(table.state.results) == number
        assert_same_result(table, rummy_simulator.result_of(deal))
        match.score(game, rummy_simulator.result_of(deal))
        if table.finished:
            break
