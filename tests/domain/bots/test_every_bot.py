"""What holds for all built-in bots, at tables with random house rules."""

import random
from copy import deepcopy

import pytest

from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.game import VARIANTS

each_bot = pytest.mark.parametrize("bot", BOTS.values(), ids=list(BOTS))


def random_table(seed):
    rng = random.Random(seed)
    variant = [*VARIANTS][seed % len(VARIANTS)]
    rules = {"deals": 1, "max_turns": 45}
    for name, option in Table(variant).state.variant.options().items():
        if option.type == "integer" and not option.nullable and name not in rules:
            rules[name] = rng.randint(option.minimum, option.maximum)
        elif option.type != "integer":
            rules[name] = rng.choice(option.choices or [False, True])
    return Table(variant, rng.choice(VARIANTS[variant].seat_counts), rules, seed)


def seen(table):
    return table.view(table.turn), table.events(table.turn)


def positions(bot, seeds):
    """Other moves come in between, as for a bot that stands in from the middle of a turn."""
    for seed in seeds:
        table, rng = random_table(seed), random.Random(seed)
        while not table.finished:
            move = bot.choose(*seen(table))
            yield table, move
            table.play(rng.choice(table.legal_moves()) if rng.random() < 0.3 else move)


@each_bot
def test_every_move_is_legal(bot):
    for table, move in positions(bot, range(25)):
        assert move in [legal.body() for legal in table.legal_moves()]


@each_bot
def test_twin_games_that_differ_in_hidden_cards_get_the_same_move(bot):
    differing = 0
    for table, move in positions(bot, range(100, 105)):
        duplicate = table.redeal(table.turn, seed=table.version)
        differing += duplicate.state.deal != table.state.deal
        game, events = seen(duplicate)
        game |= {"id": "another", "updated_at": "2030-01-01T00:00:00Z", "version": 999}
        assert bot.choose(game, events) == move
    assert differing > 50


@each_bot
def test_a_bot_leaves_its_arguments_alone(bot):
    for table, _ in positions(bot, range(200, 205)):
        arguments = seen(table)
        before = deepcopy(arguments)
        bot.choose(*arguments).clear()
        assert arguments == before


@each_bot
def test_a_bot_has_a_move_in_a_variant_that_it_does_not_know(bot):
    game, events = seen(Table(seed=1))
    assert bot.choose(game | {"variant": "canasta", "rules": {}}, events) in game["legal_moves"]
