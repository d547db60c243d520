"""Seeded random games of any variant, under any of its rules."""

import random
from itertools import product

from rommi.domain import Table
from rommi.domain.game import VARIANTS
from rommi.domain.game.cards import without
from rommi.domain.game.variants.melding import MeldingVariant


def random_rules(variant, rng):
    """Every house rule at random, in a game that is short."""
    rules = {}
    for name, option in VARIANTS[variant].options().items():
        if option.type == "integer":
            rules[name] = rng.randint(option.minimum, min(option.maximum, 30))
        else:
            rules[name] = rng.choice(option.choices or [False, True])
    rules[rng.choice(["deals", "target_score"])] = None
    if rules["deals"]:
        return rules | {"deals": rng.randint(1, 2), "max_turns": rng.choice([3, 40, 100])}
    return rules | {"max_turns": 100}


def settings():
    """Each variant with each number of seats, packs and jokers that it allows."""
    for name, variant in VARIANTS.items():
        options = variant.options()
        sizes = {
            rule: range(options[rule].minimum, options[rule].maximum + 1)
            for rule in ("decks", "jokers")
            if rule in options
        }
        tables = list(product(variant.seat_counts, *sizes.values()))
        tables = tables[:: 1 + len(tables) // 20] * max(1, 12 // len(tables))
        for seed, (seats, *values) in enumerate(tables):
            rules = random_rules(name, random.Random(seed)) | dict(zip(sizes, values, strict=True))
            yield name, seats, rules, seed


def some_move(table, rng):
    """Any legal move, but mostly one that takes the deal somewhere."""
    moves = sorted(table.legal_moves(), key=str)
    if len(moves) > 1 and moves[-1].type == "drop" and rng.random() < 0.8:
        moves.pop()
    if rng.random() < 0.8:
        moves = [move for move in moves if str(move) not in ("draw discard", "drop")]
        moves = [move for move in moves if move.type != "discard"] or _tidiest(table, moves)
    return moves[int(rng.random() * len(moves))]


def _tidiest(table, discards):
    variant, deal = table.state.variant, table.state.deal
    if isinstance(variant, MeldingVariant):
        return discards
    return [min(discards, key=lambda move: variant.count(without(deal.hand, move.card), deal))]


def positions(variant, seats, rules, seed):
    """A copy of the table before each move of one game, and at its end."""
    table, rng = Table(variant, seats, rules, seed), random.Random(seed)
    for _ in range(20_000):
        yield table.copy()
        if table.finished:
            return
        table.play(some_move(table, rng))
    raise AssertionError("The game does not end.")
