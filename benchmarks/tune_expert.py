"""Tune the expert's networks by playing games against greedy and against itself.

    python -m benchmarks.tune_expert gin two_player multiplayer

This is TD(lambda) with Adam. It needs numba, and writes the weights where the bot reads them.
"""

import json
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
from numba import njit

from benchmarks import tune_gin, tune_rummy
from benchmarks.tune_compiled import Learner
from benchmarks.tune_lessons import Lessons, blank_lessons

# isort: split
from rommi.domain.bots.expert import network

WEIGHTS = Path(network.__file__).parent / "weights"
INPUTS = {"gin": 46, "two_player": 52, "multiplayer": 52}
CLUES = 24
UNITS = (32, 16, 3)
GAMES_A_ROUND = 40
ROUNDS_REMEMBERED = 30
REPLAYS = 6  # How often a position is learnt from, on average.
BATCH = 512
SELF_PLAY, HOUSE_RULES = 0.1, 0.15  # Shares of the games.

Game = Callable[[Learner, Lessons, bool, bool], bool]


class Adam:
    def __init__(self, weights: np.ndarray) -> None:
        self.weights, self.steps = weights, 0
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)

    def descend(self, slope: np.ndarray, rate: float) -> None:
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.square += max(0.002, 1 / self.steps) * (slope**2 - self.square)
        self.weights -= rate * self.mean / (np.sqrt(self.square) + 1e-8)


def fresh_learner(kind: str, rng: np.random.Generator) -> Learner:
    widths = (INPUTS[kind], *UNITS[:-1])
    layers = [
        rng.normal(0, width**-0.5, (units, width + 1)).astype(np.float32)
        for width, units in zip(widths, UNITS, strict=True)
    ]
    layers[-1] *= 0.1
    return Learner(*layers, np.zeros((2, CLUES)), 0.0)


def load(path: Path) -> Learner:
    saved = json.loads(path.read_text())
    layers = [np.array(saved[name], np.float32) for name in ("first", "second", "last")]
    return Learner(*layers, np.array(saved["clues"]), 0.0)


def save(learner: Learner, path: Path) -> None:
    tables = []
    for name in network.Network._fields:
        rows = getattr(learner, name).astype(float).round(4).tolist()
        tables.append(f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]")
    path.write_text("{\n" + ",\n".join(tables) + "\n}\n")


def slopes(learner: Learner, features: np.ndarray, output: np.ndarray, worth: np.ndarray) -> list:
    """Of the squared error, by the weights of each layer."""
    layers, signals = learner[:3], [features]
    for layer in layers[:-1]:
        signals.append(np.maximum(signals[-1] @ layer[:, :-1].T + layer[:, -1], 0))
    guesses = signals[-1] @ learner.last[:, :-1].T + learner.last[:, -1]
    error = (guesses - worth[:, None]) * (output[:, None] == np.arange(UNITS[-1]))
    found = []
    for layer, signal in zip(layers[::-1], signals[::-1], strict=True):
        found.append(np.column_stack([error.T @ signal, error.sum(0)]) / len(worth))
        error = error @ layer[:, :-1] * (signal > 0)
    return found[::-1]


def game_of(kind: str, rng: np.random.Generator) -> Game:
    if kind == "gin":
        return tune_gin.play_game

    def play_rummy(learner: Learner, lessons: Lessons, self_play: bool, house_rules: bool) -> bool:
        seats = 2 if kind == "two_player" else rng.choice([3, 4, 4, 4, 4, 5, 6])
        return tune_rummy.play_game(learner, lessons, self_play, house_rules, seats)

    return play_rummy


def tune(learner: Learner, play: Game, games: int, rate: float, rng: np.random.Generator):
    """Yield, after each round, the results of its plain games against greedy."""
    optimisers = [Adam(weights) for weights in learner[:4]]
    lessons = blank_lessons(learner.first.shape[1] - 1, learner.clues.shape[1])
    recent: deque = deque(maxlen=ROUNDS_REMEMBERED)
    for played in range(0, games, GAMES_A_ROUND):
        left = 1 - played / games
        explorer = learner._replace(noise=0.004 + 0.02 * left)
        lessons.count[:] = lessons.clue_slope[:] = 0
        results = []
        for _ in range(GAMES_A_ROUND):
            self_play, house_rules = rng.random() < SELF_PLAY, rng.random() < HOUSE_RULES
            won = play(explorer, lessons, self_play, house_rules)
            results += [] if self_play or house_rules else [won]
        rows = lessons.count[0]
        recent.append(
            [part[:rows].copy() for part in (lessons.features, lessons.output, lessons.worth)]
        )
        columns = [np.concatenate(parts) for parts in zip(*recent, strict=True)]
        for batch in rng.integers(len(columns[0]), size=(REPLAYS * rows // BATCH, BATCH)):
            found = slopes(learner, *(column[batch] for column in columns))
            for optimiser, slope in zip(optimisers, found, strict=False):
                optimiser.descend(slope, rate * left)
        optimisers[-1].descend(-lessons.clue_slope, 10 * rate * left)
        yield results


@njit
def seed_simulator(seed):
    np.random.seed(seed)


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, required=True, type=click.Choice(list(INPUTS)))
@click.option("--games", default=40_000, show_default=True, help="For each kind.")
@click.option("--rate", default=0.002, show_default=True, help="The first learning rate.")
@click.option("--seed", default=0, show_default=True)
@click.option("--resume", is_flag=True, help="Start from the saved weights.")
@click.option("--folder", type=Path, default=WEIGHTS, help="Where the weights are kept.")
def main(kinds: list[str], games: int, rate: float, seed: int, resume: bool, folder: Path) -> None:
    for kind in kinds:
        rng, path = np.random.default_rng(seed), folder / f"{kind}.json"
        seed_simulator(seed)
        learner, results = load(path) if resume else fresh_learner(kind, rng), []
        for rounds, latest in enumerate(tune(learner, game_of(kind, rng), games, rate, rng), 1):
            results += latest
            if rounds % 100 == 0:
                played, spent = rounds * GAMES_A_ROUND, time.process_time()
                print(f"{kind}: {played} games, {spent:.0f} s, beats greedy {np.mean(results):.1%}")
                results.clear()
                save(learner, path)
        save(learner, path)


if __name__ == "__main__":
    main()
