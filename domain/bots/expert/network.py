"""The tuned numbers: a small neural network that values a position, and the clues' weights."""

import json
from functools import cache
from importlib.resources import files
from operator import mul
from struct import Struct
from typing import NamedTuple, Protocol, TypeVar

# The network's outputs: the worth of a hand after a discard, before a draw from the stock,
# and after a knock. In Gin the rest are the log-odds of each band of the opponent's deadwood.
KEEP, DRAW, KNOCK, BANDS_FROM = range(4)
CERTAIN = 100.0  # The worth of a move that needs no weighing: higher than any output.

_BITS = 16  # Signals and weights are whole numbers, with this many bits after the point.
_ONE = 1 << _BITS


class Layer:
    """Units side by side in one long integer, 64 bits each: one product serves them all.

    In plain Python that is about five times as fast as a sum for each unit.
    """

    def __init__(self, rows: list[list[float]]) -> None:
        """A row for each unit: the weights of its inputs, then its bias."""
        self._sums = Struct(f"<{len(rows)}q")
        # With its top bit set, a negative sum does not borrow from the next unit's.
        self._top_bits = sum(1 << 64 * unit + 63 for unit in range(len(rows)))
        *self._columns, biases = map(self._packed, zip(*rows, strict=True))
        self._start = biases * _ONE + self._top_bits

    def _packed(self, weights: tuple[float, ...]) -> int:
        fields = self._sums.pack(*[round(weight * _ONE) for weight in weights])
        return (int.from_bytes(fields, "little") ^ self._top_bits) - self._top_bits

    def sums(self, signals: list[int]) -> tuple[int, ...]:
        """With twice as many bits after the point as the signals have."""
        packed = sum(map(mul, self._columns, signals), self._start) ^ self._top_bits
        return self._sums.unpack(packed.to_bytes(self._sums.size, "little"))


class Network(NamedTuple):
    first: Layer
    second: Layer
    last: Layer
    clues: list[list[float]]  # Early in a deal, and late.


@cache
def network_for(kind: str) -> Network:
    """`gin`, `two_player` (Basic Rummy for two) or `multiplayer` (for more)."""
    saved = json.loads((files(__package__) / "weights" / f"{kind}.json").read_bytes())
    first, second, last = (Layer(saved[name]) for name in Network._fields[:3])
    return Network(first, second, last, saved["clues"])


def evaluate(network: Network, features: list[float]) -> list[float]:
    signals = [int(feature * _ONE) for feature in features]
    for layer in (network.first, network.second):
        signals = [signal >> _BITS if signal > 0 else 0 for signal in layer.sums(signals)]
    return [worth / _ONE**2 for worth in network.last.sums(signals)]


class Valued(Protocol):
    @property
    def worth(self) -> float: ...


Option = TypeVar("Option", bound=Valued)


def best_of(options: list[Option]) -> Option:
    """The first with the most worth. Numba cannot compile `max` with a key."""
    worths = [option.worth for option in options]
    return options[worths.index(max(worths))]
