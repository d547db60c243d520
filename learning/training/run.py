"""One training run: rounds of games, each followed by gradient descent on what it taught."""

import json
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numba import njit

from rommi.domain.whole_file import atomic_write

from .league import OUTPUTS, draw_fixture, is_plain, learner_wins
from .lessons import Lessons, blank_lessons
from .model import Array, Model, gradient, read_model, widened

FIRST_GENERATION = Path(__file__).parent / "first_generation"
GAMES_A_ROUND = 200
ROWS_A_ROUND = 150_000
CARELESSNESS = 0.15  # The noise in the values of a careless opponent.
PASSES, BATCH = 2, 256
SNAPSHOTS = 10  # Taken at even intervals.


@dataclass(frozen=True)
class Settings:
    """Together with the weights that a run starts from, these fix its outcome."""

    kind: str
    games: int
    rate: float
    seed: int
    greedy: float


@dataclass
class Run:
    settings: Settings
    model: Model
    snapshots: list[Model]
    means: list[Array]  # Adam's averages of the gradient and of its square, like `model.weights`.
    squares: list[Array]
    steps: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    played: int = 0

    @classmethod
    def start(cls, settings: Settings, start: Model) -> Self:
        model = widened(
            start,
            OUTPUTS[settings.kind],
            np.random.default_rng(settings.seed),
        )
        means, squares = ([np.zeros_like(each) for each in model.weights] for _ in range(2))
        return cls(settings, model, [start], means, squares)

    @property
    def finished(self) -> bool:
        return self.played == self.settings.games

    def play_round(self) -> dict[str, list[float]]:
        """Play and learn. Gives the results of plain games to 100, by opponent."""
        kind, games, rate, seed, greedy = asdict(self.settings).values()
        # A round has random numbers of its own, so a resumed run goes on just as it would have.
        rng = np.random.default_rng([seed, self.played, 1])
        seed_simulator(int(rng.integers(2**32)))
        left, count = 1 - self.played / games, min(GAMES_A_ROUND, games - self.played)
        explorer = self.model._replace(noise=0.004 + 12 * rate * left)
        lessons, results = blank_lessons(self.model, ROWS_A_ROUND), defaultdict(list)
        for _ in range(count):
            fixture = draw_fixture(kind, greedy, rng)
            snapshot = self.snapshots[rng.integers(len(self.snapshots))]
            earlier = snapshot if fixture.opponent == "snapshot" else first_generation(kind)
            earlier = earlier._replace(noise=CARELESSNESS * (fixture.opponent == "careless"))
            won = learner_wins(fixture, explorer, earlier, lessons)
            if is_plain(fixture):
                results[fixture.opponent].append(won)
        self._learn(lessons, rate * left, rng)
        self.played += count
        if self.played * SNAPSHOTS >= games * len(self.snapshots):
            self.snapshots.append(deepcopy(self.model))
        return results

    def save(self, path: Path) -> None:
        arrays = [*self.means, *self.squares]
        arrays += [each for model in (self.model, *self.snapshots) for each in model.weights]
        state = {"settings": asdict(self.settings), "steps": self.steps, "played": self.played}
        with atomic_write(path, "training") as file:
            np.savez(file, *arrays, state=json.dumps(state))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            state = json.loads(str(saved["state"]))
            arrays = [saved[f"arr_{number}"] for number in range(len(saved) - 1)]
        means, squares, *models = (arrays[at : at + 4] for at in range(0, len(arrays), 4))
        model, *snapshots = (Model(*each) for each in models)
        settings = Settings(**state["settings"])
        return cls(settings, model, snapshots, means, squares, state["steps"], state["played"])

    def _learn(self, lessons: Lessons, rate: float, rng: np.random.Generator) -> None:
        rows = int(lessons.rows[1])
        columns: Sequence[Any] = (
            lessons.features,
            lessons.output,
            lessons.scale,
            lessons.chance,
            lessons.band,
        )
        for _ in range(PASSES):
            for batch in np.array_split(rng.permutation(rows), max(rows // BATCH, 1)):
                examples = (column[batch] for column in columns)
                for layer, slope in enumerate(gradient(self.model, *examples)):
                    self._descend(layer, slope, rate)
        self._descend(3, lessons.clue_gradient, 20 * rate)

    def _descend(self, number: int, slope: Array, rate: float) -> None:
        """A step of Adam on one array of the model's weights."""
        self.steps[number] += 1
        weights, mean, square = self.model.weights[number], self.means[number], self.squares[number]
        mean += 0.1 * (slope - mean)
        square += max(0.002, 1 / self.steps[number]) * (slope**2 - square)
        weights -= rate * mean / (np.sqrt(square) + 1e-8)


@cache
def first_generation(kind: str) -> Model:
    return read_model(FIRST_GENERATION / f"{kind}.json")


@njit
def seed_simulator(seed: int) -> None:
    np.random.seed(seed)
