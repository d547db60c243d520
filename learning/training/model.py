"""The expert's network as arrays: its outputs, its gradient, and its file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from rommi.domain.bots.expert.network import BANDS_FROM, DRAW, KEEP

Array = NDArray[np.float32]
Numbers = NDArray[np.int64]

HIDDEN_UNITS = (96, 48)
LEAST_STAKE = 0.05  # Below it, a rare upset would outweigh all the other rows.
BAND_WEIGHT = 0.3


class Model(NamedTuple):
    """A layer has a column for each unit: the weights of its inputs, then its bias."""

    first: Array
    second: Array
    last: Array
    clues: Array
    noise: float = 0.0  # The spread of what is added to each output, so that it tries other moves.

    @property
    def weights(self) -> list[Array]:
        return [self.first, self.second, self.last, self.clues]


@njit(fastmath=True)
def _through(layer: Array, inputs: Sequence[float] | Array, floor: float) -> Array:
    sums: Array = layer[-1].copy()
    for number in range(len(layer) - 1):
        signal = np.float32(inputs[number])
        if signal > floor:
            for unit in range(len(sums)):
                sums[unit] += signal * layer[number, unit]
    return sums


@njit
def outputs(model: Model, features: Sequence[float] | Array) -> Array:
    hidden = _through(model.second, _through(model.first, features, -np.inf), 0.0)
    worths: Array = _through(model.last, hidden, 0.0)
    return worths


@njit
def noisy_outputs(model: Model, features: list[float]) -> list[float]:
    shift = model.noise * np.random.laplace() if model.noise else 0.0
    noisy = [float(each) for each in outputs(model, features)]
    noisy[KEEP] += shift
    noisy[DRAW] += shift
    return noisy


def gradient(
    model: Model, features: Array, output: Numbers, scale: Array, chance: Array, band: Numbers
) -> list[Array]:
    """By the weights of each layer, of the mean log loss on the rows' chances and bands.

    A row's loss on its chance is weighted so that games of every length teach about as much.
    """
    layers, signals, rows = model.weights[:3], [features], np.arange(len(chance))
    for layer in layers[:-1]:
        signals.append(np.maximum(signals[-1] @ layer[:-1] + layer[-1], 0))
    guesses = signals[-1] @ model.last[:-1] + model.last[-1]
    (level, slope, stake), error = scale.T, np.zeros_like(guesses)
    believed = (1 + np.tanh((level + slope * guesses[rows, output]) / 2)) / 2
    error[rows, output] = (believed - chance) / np.maximum(stake, LEAST_STAKE)
    if guesses.shape[1] > BANDS_FROM:
        odds = np.exp(guesses[:, BANDS_FROM:] - guesses[:, BANDS_FROM:].max(1, keepdims=True))
        error[:, BANDS_FROM:] = BAND_WEIGHT * odds / odds.sum(1, keepdims=True)
        error[rows, BANDS_FROM + band] -= BAND_WEIGHT
    error /= len(rows)
    slopes = []
    for layer, signal in zip(layers[::-1], signals[::-1], strict=True):
        slopes.append(np.vstack([signal.T @ error, error.sum(0)]))
        if layer is not model.first:
            error = error @ layer[:-1].T * (signal > 0)
    return slopes[::-1]


def random_model(inputs: int, outputs: int, clues: int, rng: np.random.Generator) -> Model:
    first, second, last = (
        rng.normal(0, width**-0.5, (width + 1, units)).astype(np.float32)
        for width, units in zip((inputs, *HIDDEN_UNITS), (*HIDDEN_UNITS, outputs), strict=True)
    )
    return Model(first, second, last / np.float32(10), np.zeros((2, clues), np.float32))


def widened(model: Model, outputs: int, rng: np.random.Generator) -> Model:
    """A model of the full size that gives the same outputs. Its new units are not heard yet."""
    wide = random_model(len(model.first) - 1, outputs, model.clues.shape[1], rng)
    for old, new in zip(model.weights[:3], wide.weights[:3], strict=True):
        units = old.shape[1]
        new[:, :units] = 0
        new[: len(old) - 1, :units], new[-1, :units] = old[:-1], old[-1]
    return wide._replace(clues=model.clues.copy())


def read_model(path: Path) -> Model:
    saved = json.loads(path.read_bytes())
    first, second, last = (np.array(saved[name], np.float32).T.copy() for name in Model._fields[:3])
    return Model(first, second, last, np.array(saved["clues"], np.float32))


def model_json(model: Model) -> str:
    """As the bot reads it, with a row for each unit."""
    tables = []
    arrays = (model.first.T, model.second.T, model.last.T, model.clues)
    for name, array in zip(Model._fields, arrays, strict=False):
        rows = array.astype(float).round(4).tolist()
        lines = (json.dumps(row, separators=(",", ":")) for row in rows)
        tables.append(f'"{name}": [\n' + ",\n".join(lines) + "\n]")
    return "{\n" + ",\n".join(tables) + "\n}\n"
