"""The rules engine beside RLCard and OpenSpiel: `python -m benchmarks.engine`.

Contestants take turns within each round, and each keeps its best round, in process CPU time.
Every deal is played to its end by uniform choice among the legal moves. Dealing counts in the
time and not in the decisions. OpenSpiel starts each deal from a clone and RLCard reuses its game.
Ours is measured both with a new `Table` for each deal and with all deals at one table.
"""

import random
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from typing import Any

from benchmarks.figures import Figure, show
from rommi.domain import Table
from rommi.domain.game.cards import NATURALS
from rommi.domain.game.deadwood import least_deadwood, mask_of

ROUNDS = 15
DEALS = 60
HANDS = 10_000

Trial = Callable[[], int]
"""Does one round's work, and says how many things it did."""


def measure() -> list[Figure]:
    return [*_random_play(), *_deadwood()]


def best_rates(trials: Mapping[str, Trial]) -> dict[str, float]:
    rates = dict.fromkeys(trials, 0.0)
    for _ in range(ROUNDS):
        for name, trial in trials.items():
            started = time.process_time()
            done = trial()
            rates[name] = max(rates[name], done / (time.process_time() - started))
    return rates


def _random_play() -> list[Figure]:
    ours = {"a table for each deal": partial(_our_gin, 1), "one table": partial(_our_gin, DEALS)}
    peers = {"RLCard": _rlcard_gin(), "OpenSpiel": _open_spiel_gin()}
    rates = best_rates({**ours, **peers})
    return [
        Figure(f"random Gin play, {way}", rates[way], rates[peer], "decisions/s", 1.0, peer)
        for peer in peers
        for way in ours
    ]


def _our_gin(deals_at_a_table: int) -> int:
    choose, decisions = random.Random(1).choice, 0
    for seed in range(DEALS // deals_at_a_table):
        table = Table(variant="gin", seats=2, rules={"deals": deals_at_a_table}, seed=seed)
        while not table.finished:
            table.play(choose(table.legal_moves()))
            decisions += 1
    return decisions


def _rlcard_gin() -> Trial:
    from rlcard.games.gin_rummy.game import GinRummyGame

    game = GinRummyGame()

    def trial() -> int:
        choose, decisions = random.Random(1).choice, 0
        game.np_random.seed(1)
        for _ in range(DEALS):
            game.init_game()
            while not game.is_over():
                game.step(choose(game.judge.get_legal_actions()))
                decisions += 1
        return decisions

    return trial


def _open_spiel_gin() -> Trial:
    import pyspiel

    undealt = pyspiel.load_game("gin_rummy").new_initial_state()
    end = int(pyspiel.PlayerId.TERMINAL)

    def trial() -> int:
        choose, decisions = random.Random(1).choice, 0
        for _ in range(DEALS):
            state = undealt.clone()
            while (player := state.current_player()) != end:
                state.apply_action(choose(state.legal_actions()))
                decisions += player >= 0  # Chance, which deals the cards, is negative.
        return decisions

    return trial


def _deadwood() -> list[Figure]:
    """Hands of ten. OpenSpiel takes a list of cards; our solver a mask, which `mask_of` makes."""
    import pyspiel

    rng = random.Random(1)
    hands = [rng.sample(NATURALS, 10) for _ in range(HANDS)]
    numbers = [list(map(int, hand)) for hand in hands]
    rates = best_rates(
        {
            "a mask": _on_each(least_deadwood, list(map(mask_of, hands))),
            "a list": _on_each(lambda hand: least_deadwood(mask_of(hand)), hands),
            "peer": _on_each(pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood, numbers),
        }
    )
    peer = "OpenSpiel, from a list"
    return [
        Figure(f"least deadwood, from {form}", rates[form], rates["peer"], "hands/s", 0.5, peer)
        for form in ("a list", "a mask")
    ]


def _on_each(solve: Callable[[Any], int], hands: Sequence[Any]) -> Trial:
    return lambda: len(list(map(solve, hands)))


if __name__ == "__main__":
    if not (find_spec("pyspiel") and find_spec("rlcard")):
        sys.exit("This benchmark needs OpenSpiel and RLCard: pip install -e '.[peers]'")
    show(measure())
